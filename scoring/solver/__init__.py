"""The best play from a rack."""
