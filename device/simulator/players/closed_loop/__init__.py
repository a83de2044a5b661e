"""Players who heed the referee: they wait for each verdict, mend their fouls and answer its doubts."""
