"""Recorded games through the real referee, on a fake clock."""
