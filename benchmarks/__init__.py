"""Measure doxydb beside its peers. `make bench` runs this package."""
