"""What leaves the table: an encounter as one page that needs no server."""
