"""Running a test on each kind of database."""
