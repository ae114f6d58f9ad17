"""The operator's settings, from `DEALWRIGHT_*` variables and `dealwright.toml`.

Addresses and credentials live here and never in the log. What belongs to a tenant is in its policy.
"""

import os
from pathlib import Path

from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    TomlConfigSettingsSource,
)

from dealwright.runtime.settings.core import Core
from dealwright.runtime.settings.inbound import Inbound
from dealwright.runtime.settings.models import Models
from dealwright.runtime.settings.outbound import Outbound
from dealwright.runtime.settings.remotes import Remotes
from dealwright.runtime.settings.sign_in import SignIn


class Settings(BaseSettings, Core, SignIn, Inbound, Outbound, Models, Remotes):
    model_config = SettingsConfigDict(
        env_prefix="DEALWRIGHT_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        hide_input_in_errors=True,
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        file = Path(os.environ.get("DEALWRIGHT_CONFIG") or "dealwright.toml")
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls, file)
