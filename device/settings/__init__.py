"""The owner's config, what was chosen on the page, the calibration, and where they are kept."""
