"""Judging a model by its predictions, best of all for rows that it has not seen."""
