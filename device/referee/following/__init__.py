"""One search explains the game: who did what, whether or not anybody pressed. Pure.

`evidence` goes in, in the order in which it came: sightings, presses, and what people have said. `moves` cuts
a sighting into single moves, each by one arm. `turns` and `racks` extend each `hypothesis` by a move in every
way that it can be explained, at the prices in `costs` and `habits`, and `beam` keeps the likeliest.
"""
