"""Alerts: notices in words, for a browser by Web Push, or for a chat."""
