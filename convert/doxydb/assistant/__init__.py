"""The MCP server, through which a coding assistant reads databases."""
