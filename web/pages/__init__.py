"""The dashboard. Each module here with a `blueprint` is registered."""
