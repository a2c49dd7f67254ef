"""The backups that a server keeps of its SQLite database: where they lie, which are kept, and when one is made."""
