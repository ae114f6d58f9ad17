from typing import get_args

from dealwright.contracts.event import EVENTS
from dealwright.contracts.lines import LINES, Line, TriggerKind
from dealwright.contracts.requests import RunStarted
from dealwright.strategist import drafting


def test_every_line_has_a_row_and_an_event_that_starts_it():
    started = {event.LINE for event in EVENTS.values() if issubclass(event, RunStarted)}
    assert started == set(LINES) == set(get_args(Line))


def test_every_trigger_starts_one_line():
    triggers = [trigger for line in LINES.values() for trigger in line.triggers]
    assert sorted(triggers) == sorted(get_args(TriggerKind))


def test_the_writer_has_every_template_that_a_line_names():
    assert {name for line in LINES.values() for name in line.templates} == set(drafting._BUILT_IN)
