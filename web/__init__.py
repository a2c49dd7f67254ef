"""The dashboard, the JSON API and the command line."""
