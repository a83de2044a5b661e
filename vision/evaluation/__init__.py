"""Measuring the networks on labelled photos."""
