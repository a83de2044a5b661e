"""The buttons, lights, buzzer and voice."""
