"""Time, processor share and memory."""
