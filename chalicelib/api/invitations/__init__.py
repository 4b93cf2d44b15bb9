"""Asking a player to a table."""
