"""The file that "This was wrong" makes: a turn's beginning, and all that reached the referee after it."""
