"""A run's id from the start of it."""

from dealwright.cli.client import Api
from dealwright.cli.errors import Failure

_ID_LENGTH = 16


def whole_id(api: Api, start: str) -> str:
    if len(start) >= _ID_LENGTH:
        return start
    page = api.get("/v1/views/board", q=start, limit=500)
    ids: list[str] = [card["id"] for card in page["cards"] if card["id"].startswith(start)]
    if len(ids) > 1 or page["next"]:
        raise Failure(f"{start} is too short to tell the runs apart. Give more of the id.")
    if not ids:
        raise Failure(f"No run's id starts with {start}. `dealwright runs` lists them.")
    return ids[0]
