"""What every route shares: who is asking, limits, arguments, failures and templates."""
