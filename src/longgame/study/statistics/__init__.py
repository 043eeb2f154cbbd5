"""Pure statistics over numbers. The seed block is the unit of chance throughout, and nothing here reads a file."""
