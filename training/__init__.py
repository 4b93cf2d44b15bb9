"""Trains the hard computer player: `make train ARGS=VARIANT`."""
