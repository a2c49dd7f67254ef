"""Files in and out: importing a log, plans as files, and their versions."""
