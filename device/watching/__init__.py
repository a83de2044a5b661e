"""Watching the table through the camera: when it is at rest, and when to read it."""
