"""What runs outside any request: the sweep and the stream worker."""
