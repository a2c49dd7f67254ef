"""Changing the story without erasing it: undo, and corrections that decide later actions again."""
