"""What release 1 stored and answered, and the tests that hold later releases to it. See README.md."""
