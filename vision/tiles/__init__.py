"""The two networks and all round them: a picture in, an observation out."""
