"""What every route shares: access control, limits, arguments, error handlers and template setup."""
