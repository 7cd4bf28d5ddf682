"""What Doxygen writes, turned into records. Nothing here does I/O or SQL."""
