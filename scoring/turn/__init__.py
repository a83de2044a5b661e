"""Melds, openings and jokers, and the verdict on a turn."""
