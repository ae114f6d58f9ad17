"""Settings for the outside agents and services that agents may ask."""

from pydantic import BaseModel, ConfigDict


class Remotes(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)
