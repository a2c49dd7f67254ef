"""Story events, one module a subject. Each module's `AnyEvent` must be covered by the folds and the sentences."""
