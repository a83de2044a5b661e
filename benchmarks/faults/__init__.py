"""What survives a damaged card or a killed process."""
