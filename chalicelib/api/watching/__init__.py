"""Watchers and TVs, who see only what is public."""
