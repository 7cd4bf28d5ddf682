"""Find what a whole C or C++ header declares. Nothing is compiled or run."""
