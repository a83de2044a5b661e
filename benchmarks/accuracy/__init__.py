"""How often the reading and the referee are right."""
