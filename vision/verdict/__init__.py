"""The table and the rules in, an assessment out. Pure."""
