"""The view models behind the dashboard's templates: the board, plans and corrections."""
