"""The warden in front of any MCP server: a relay of JSON-RPC messages that changes only what the rules need."""
