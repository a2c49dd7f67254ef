"""The limits of a new request."""

MAX_NAME = 200
MAX_NOTE = 4000
MAX_ITEMS = 200  # in any one list or table of a command
MAX_MOB = 100
MAX_RATING = 20
