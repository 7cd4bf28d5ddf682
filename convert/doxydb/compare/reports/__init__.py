"""A diff in words: text, Markdown, annotations and release notes."""
