"""Learning a set of tiles that the networks read badly."""
