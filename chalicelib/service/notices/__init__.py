"""Opening sockets, and working out and delivering notices."""
