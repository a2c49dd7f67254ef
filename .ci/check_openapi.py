"""Validates the OpenAPI description that the app serves, with each default held against its own schema."""

import tempfile
from contextlib import closing

from openapi_spec_validator import validate

from commands.library import Library
from web.app import create_app

with tempfile.TemporaryDirectory() as folder, closing(Library(f"sqlite:///{folder}/fatelog.db")) as library:
    document = create_app(library).test_client().get("/api/openapi.json").json
validate(document)
print(f"The OpenAPI description of {len(document['paths'])} paths is valid.")
