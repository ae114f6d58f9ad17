"""Settings for what goes out: mail and webhooks."""

from pydantic import BaseModel, ConfigDict


class Outbound(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    smtp_url: str = ""
    """The mail server."""
    smtp_is_sink: bool = False
    """The mail server is a sink, so mail is `captured`, not `sent`. `up` sets it for its own."""
    mail_from: str = ""
    """The address that mail comes from."""
