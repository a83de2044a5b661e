"""What outlasts a run: the journal, its pictures, learned tile sets and exports."""
