"""Files in and out: characters, exported logs and backups."""
