"""Pictures as pixels: opening photos, scaling them, geometry and motion."""
