"""Moves, reads and deadlines."""
