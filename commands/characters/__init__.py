"""Character files to `join` commands, and the roster back to a spreadsheet."""

from commands.characters.cells import safe_cell
from commands.characters.draft import Found, Reading
from commands.characters.export import roster_csv
from commands.characters.reader import MAX_FILE, MAX_UPLOAD, read

__all__ = ["MAX_FILE", "MAX_UPLOAD", "Found", "Reading", "read", "roster_csv", "safe_cell"]
