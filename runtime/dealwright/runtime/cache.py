"""The folder for what is downloaded once: the embedding model, and the embedded servers."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """Made if it is missing. Under root it is open to `nobody`, who has to run PostgreSQL."""
    default = user_cache_path("dealwright", use_site_for_root=True)
    folder = Path(os.environ.get("DEALWRIGHT_CACHE") or default).absolute()
    with suppress(OSError):  # It is there already, or whoever writes in it will say that it is not.
        folder.mkdir(parents=True)
        folder.chmod(0o755)
    return folder
