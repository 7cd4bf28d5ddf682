"""A module for each page. A view runs in a database thread, and leaves the HTML to a template."""
