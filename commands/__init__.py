"""Deciding commands, and the one path by which their events are written."""
