"""The words and lists that the rules go by, as YAML files beside this one."""

from importlib.resources import files
from typing import Any

import yaml


def table(name: str) -> Any:
    return yaml.safe_load((files(__name__) / f"{name}.yaml").read_bytes())
