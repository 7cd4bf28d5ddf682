"""Search: gather candidates from the database, and put them in order."""
