"""Folders, archives and web servers as named bytes. Nothing here knows Doxygen's syntax."""
