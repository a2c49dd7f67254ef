"""Character files to `join` commands, and the roster back to a spreadsheet."""

from commands.files.characters.cells import safe_cell
from commands.files.characters.export import roster_csv
from commands.files.characters.reader import MAX_FILE, MAX_UPLOAD, read
from commands.files.characters.sketch import Found, Reading

__all__ = ["MAX_FILE", "MAX_UPLOAD", "Found", "Reading", "read", "roster_csv", "safe_cell"]
