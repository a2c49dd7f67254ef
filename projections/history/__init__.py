"""The log read through: every version of the story, the ledger, and the table at any moment."""
