"""The journal: checksummed entries in two SQLite files, and the migrations of older formats."""
