"""Guests, signing in, devices and an integrator's players."""
