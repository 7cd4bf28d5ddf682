"""Find a site in its sources, and feed their bytes to the Doxygen readers."""
