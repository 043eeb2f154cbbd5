"""Serves seats to outside programs over MCP, and calls them from a shell."""
