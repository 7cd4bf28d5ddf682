"""Read a database into records. Nothing here prints."""
