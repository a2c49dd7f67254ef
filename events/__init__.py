"""What is stored: events, commands, their hash chain, and the database that holds them."""
