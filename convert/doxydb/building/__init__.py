"""Build the docs of a git repository, with git and Doxygen, and leave it as it is."""
