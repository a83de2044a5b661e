"""Players who pay the referee no heed. Their whole evening follows from a seed, and is written beforehand."""
