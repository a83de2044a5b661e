"""The command line: the entry point, shared options, and drawing in a terminal."""
