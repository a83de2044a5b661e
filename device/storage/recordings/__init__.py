"""A recording: a folder with the film of one game, its presses, and what was done on the page."""
