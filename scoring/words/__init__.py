"""Everything that is said to players: codes with arguments, and the catalogs that word them."""
