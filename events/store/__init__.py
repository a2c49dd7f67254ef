"""The database: connections, the schema, campaigns and their rows, secrets, and backups."""
