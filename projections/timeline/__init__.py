"""The story in sentences: its lines, their arithmetic, and the replay."""
