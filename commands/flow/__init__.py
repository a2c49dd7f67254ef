"""The flow of a roll: its next step, and who has to be asked. Play, corrections and rehearsals all follow it."""
