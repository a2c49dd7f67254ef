"""Story events, one module for each part of the state that they change."""
