"""Character files to `join` commands, and the roster back to a spreadsheet."""

from importers.cells import safe_cell
from importers.export import roster_csv
from importers.reader import MAX_FILE, MAX_UPLOAD, read
from importers.sketch import Found, Reading

__all__ = ["MAX_FILE", "MAX_UPLOAD", "Found", "Reading", "read", "roster_csv", "safe_cell"]
