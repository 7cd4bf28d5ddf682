"""The numbers of the search by name. A web export is given each of them, under the same name."""

# What moves a candidate within its tier, in the unit of `Match.cost`.
PER_WEIGHT = 2
UNCOMMENTED = 4
CONSTRUCTOR = 8
PER_LOOSENESS = 4
OTHER_CASE = 2
OTHER_CASE_THAN_CHOSEN = 50
WHOLE_NAME = -1000
NEAR_MISS = 2  # a whole name with a letter missed or wrong, among those with the term inside

# Lengths of a term, in characters.
SHORTEST_WHOLE_WORD = 3
SHORTEST_TYPO_IN_PREFIX = 6
SHORTEST_NEAR_MISS = 4
SHORTEST_TYPO = 3
LONGEST_TYPO = 100
