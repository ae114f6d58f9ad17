"""Settings for what comes in: forms and mailboxes."""

from pydantic import BaseModel, ConfigDict


class Inbound(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)
