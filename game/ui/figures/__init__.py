"""Maps, charts, plots, matrices and medals."""
