"""What people tell the referee that it got wrong. Each is one more fact, and all else follows from it."""
