"""The database file: opening it, and the only code that writes its rows."""
