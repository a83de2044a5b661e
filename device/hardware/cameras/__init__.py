"""The cameras, all behind `interface.Camera`."""
