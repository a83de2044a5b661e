"""What the buttons and the camera's answers mean in each phase of a game."""
