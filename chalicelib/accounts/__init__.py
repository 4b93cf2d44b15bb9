"""Players and their devices, integrators' apps, TVs, and their tokens. Pure."""
