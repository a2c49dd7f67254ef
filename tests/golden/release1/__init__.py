"""What release 1 stored, and the tests that it still opens. See README.md."""
