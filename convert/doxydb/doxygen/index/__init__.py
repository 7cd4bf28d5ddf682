"""The search index: its shards, their labels, and the naming of what they list."""
