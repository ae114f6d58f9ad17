"""Settings for signing in."""

from pydantic import BaseModel, ConfigDict


class SignIn(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)
