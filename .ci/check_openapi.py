"""Validates the OpenAPI description that the app serves, with each default held against its own schema."""

import tempfile
from contextlib import closing

from openapi_spec_validator import validate

from commands.repository import CampaignRepository
from web.app import create_app

with (
    tempfile.TemporaryDirectory() as folder,
    closing(CampaignRepository(f"sqlite:///{folder}/fatelog.db")) as repository,
):
    document = create_app(repository).test_client().get("/api/openapi.json").json
validate(document)
print(f"The OpenAPI description of {len(document['paths'])} paths is valid.")
