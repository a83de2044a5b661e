"""The journal: checksummed entries in two SQLite files, what they hold, and the migrations of older formats."""
