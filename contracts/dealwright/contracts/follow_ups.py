"""When an unanswered mail is followed up."""

from datetime import UTC, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import Field, model_validator

from dealwright.contracts.written import Section


class FollowUps(Section):
    count: int = Field(0, ge=0, le=10)
    """How many follow an answer that gets no reply."""
    days_apart: float = Field(3, gt=0, le=365)
    hours: tuple[int, int] = (9, 17)
    """From and until which hour of the day one may fall due."""
    weekdays_only: bool = True
    timezone: ZoneInfo = Field("UTC", validate_default=True)

    @model_validator(mode="after")
    def _hours_are_a_span(self) -> Self:
        if not 0 <= self.hours[0] < self.hours[1] <= 24:
            raise ValueError("hours go from an earlier to a later hour, such as [9, 17]")
        return self

    def next_after(self, sent: datetime) -> datetime:
        at = (sent + timedelta(days=self.days_apart)).astimezone(self.timezone)
        opens, closes = self.hours
        while at.hour >= closes or (self.weekdays_only and at.weekday() >= 5):
            at = at.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        if at.hour < opens:
            at = at.replace(hour=opens, minute=0, second=0, microsecond=0)
        return at.astimezone(UTC)
