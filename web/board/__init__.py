"""What the table's screens show of a state."""
