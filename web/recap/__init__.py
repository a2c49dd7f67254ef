"""Render a recap: its charts, and the files that it can be saved as."""
