"""Which tile is which from one observation to the next, and which lie in a row. Pure."""
