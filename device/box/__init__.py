"""How the box looks after itself: focus, the first-run guide, networks, the clock and its own checks."""
