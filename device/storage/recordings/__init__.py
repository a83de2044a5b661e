"""A recording: a folder with the film of a game or an evening, its presses, and what was done on the page."""
