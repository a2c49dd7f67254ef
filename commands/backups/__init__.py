"""Backups of an SQLite database: making and restoring one, and where, when and for how long a server keeps them."""
