"""Getting into a seat: by picking a fighter, by asking the GM or making a character, or by a link that the GM makes."""
