"""One player against a hidden code: the path of a guess, and a module for each mode."""
