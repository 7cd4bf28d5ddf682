"""`doxydb.mcp`: answer a coding assistant."""

from importlib.util import find_spec

from doxydb.core.errors import DoxydbError
from doxydb.store.database import DatabasePath


def mcp(*databases: DatabasePath) -> None:
    """Speak the Model Context Protocol on standard input and output, until the client leaves."""
    if not find_spec("mcp") or not find_spec("mcp.server.mcpserver"):
        raise DoxydbError("the mcp package is missing or too old; pip install 'doxydb[mcp]'")
    from doxydb.assistant import server

    server.build(databases).run()
