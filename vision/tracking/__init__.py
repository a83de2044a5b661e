"""From glances and pictures of the fixed camera to sightings: rests, reaches and the belief."""
