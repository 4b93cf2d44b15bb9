"""Guests, signing in and out, and integrators."""
