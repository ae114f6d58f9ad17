"""Settings for language models."""

from pydantic import BaseModel, ConfigDict


class Models(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)
