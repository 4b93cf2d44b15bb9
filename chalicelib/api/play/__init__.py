"""Seeing a game and playing it."""
