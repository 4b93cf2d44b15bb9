"""An integrator's own games."""
