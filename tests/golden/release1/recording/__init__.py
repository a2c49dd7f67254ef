"""How `recorded/` was made. It runs only on release 1, and no test imports it."""
