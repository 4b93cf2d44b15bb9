"""How records are laid out as bytes. It is part of the promise to users: see docs/architecture.md."""
