"""The game's arithmetic, on plain values. Imports nothing else of fatelog's."""
