"""Compare the APIs of two sites, and word the result."""
