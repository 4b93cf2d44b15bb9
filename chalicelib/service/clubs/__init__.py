"""Clubs, and the tournaments that they hold."""
