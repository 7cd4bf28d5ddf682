"""Records, names and errors: what knows no other layer."""
