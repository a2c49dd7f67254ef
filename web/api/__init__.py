"""The JSON API. Each module here with a `blueprint` is registered."""
