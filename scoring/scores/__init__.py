"""Score sheets and matches."""
