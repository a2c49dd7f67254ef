"""From what a client sent to a command that may be decided: its shape, its names and its sender."""
