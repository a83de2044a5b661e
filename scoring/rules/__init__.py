"""What games and households differ on: the editions, their settings, and reading them out."""
