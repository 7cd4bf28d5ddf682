"""The HTML pages, each read alone into a record."""
