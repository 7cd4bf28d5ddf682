"""The public functions, a module each."""
