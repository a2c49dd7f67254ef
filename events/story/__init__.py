"""Story events, one module a subject. Each ends in `AnyEvent`, which the folds and sentences must cover in full."""
