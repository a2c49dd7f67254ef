"""The one path from a request to stored records."""
