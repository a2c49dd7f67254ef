"""Real server processes on loopback."""
