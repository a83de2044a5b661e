"""A club night: seating each round, ranking, the host that keeps it, and the tables that report to it."""
