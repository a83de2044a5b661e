"""Fitting costs to simulated games."""
