"""Exporting an encounter as one page that needs no server."""
