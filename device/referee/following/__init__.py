"""Working out from the arms and the table who did what, when people forget to press. Pure.

`moves` cuts what the camera reports into single moves, with the tables `between` them, and `sides` says whose
arm each may be. `accounts` keeps every plausible way to share the moves out among turns, at the prices in
`costs`, `habits` and `pace`. `trail` holds those from one press to the next, and `meanings` reads a press.
"""
