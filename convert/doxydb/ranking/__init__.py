"""Search: gather candidates from the database, and put them in order.

`queries`, `matching` and `rules` are pure, and are the whole definition of a search by name.
`top_k` and `vocabulary` only spare the work of ranking every symbol.
"""
