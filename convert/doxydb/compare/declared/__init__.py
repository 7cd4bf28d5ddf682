"""What each of two releases declares, and what its site may not show."""
