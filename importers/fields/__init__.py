"""Parse the free-text fields that stat blocks and spreadsheet cells share, into a `CharacterBuilder`."""
