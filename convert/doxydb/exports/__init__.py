"""The formats that a site can be written in, a module each."""
