"""Keeping open screens in step with the log."""
