"""Adjusted means and risks of groups, and comparisons between them."""
