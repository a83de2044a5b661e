"""The service's ties to systemd and to the computer's power."""
