"""What this server is and has."""
