"""A family's scores, as a spreadsheet saves them in CSV: its rows, its cells and its games."""
