"""A folder for any static host: a search page, lasting links, and the docs as Markdown."""
