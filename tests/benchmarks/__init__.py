"""The benchmark: `python -m tests.benchmarks`. Not a test, and pytest collects nothing here."""
