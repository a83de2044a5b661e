"""What people see and hear: the view, its headline, the signals and the way back from a foul."""
