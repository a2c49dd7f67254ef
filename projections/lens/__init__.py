"""What one seat may see. Nothing reaches a player but through here."""
