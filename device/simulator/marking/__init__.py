"""Whether the referee was right."""
