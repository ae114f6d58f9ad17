"""Log lines, which hold nothing personal."""

import logging
import traceback

logger = logging.getLogger("dealwright")


def log_failure(what: str, error: BaseException) -> None:
    """An exception's text can quote a customer, so only its type and its place are logged."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "dealwright" in frame.filename] or frames
    place = f" at {ours[-1].filename}:{ours[-1].lineno}" if ours else ""
    logger.warning("%s failed with %s%s", what, type(error).__name__, place)
