"""An eval's figures, with a column for each contender."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python
from rich.table import Column

from dealwright.cli.terminal import hint, line, out, table
from dealwright.infra.evals.figures import Share, figures_of
from dealwright.infra.evals.marks import Mark
from dealwright.runtime.models.budgets import MICROS

Results = Mapping[str, Sequence[Mark]]


def as_data(results: Results) -> Any:
    """A share is `[found, of]`."""
    return to_jsonable_python(
        {
            name: {"figures": asdict(figures_of(marks)), "cases": marks}
            for name, marks in results.items()
        }
    )


def show(results: Results) -> None:
    columns = [_column(marks) for marks in results.values()]
    rows = table("", *(Column(line(name), justify="right", overflow="fold") for name in results))
    for label in columns[0]:
        rows.add_row(label, *(column[label] for column in columns))
    out.print(rows)
    for name, marks in results.items():
        if slipped := [mark.id for mark in marks if mark.false_acceptance]:
            out.print(line(f"Falsely accepted by {name}: {', '.join(slipped)}", "red"))
    hint("--json has each case's mail and reasons.")


def _column(marks: Sequence[Mark]) -> dict[str, str]:
    figures = figures_of(marks)
    spend = figures.spend
    shares = {
        "Schema pass rate": figures.schema_pass,
        **{f"Accuracy: {agent}": share for agent, share in figures.accuracy.items()},
        "Unsupported claims, refused": figures.unsupported_replies,
        "Unsupported claims, in mails": figures.unsupported_mails,
        "False acceptances": figures.false_acceptances,
        "Needless reviews": figures.needless_reviews,
        "Completion": figures.completion,
    }
    priced = spend.cost_micros or not spend.tokens
    return {label: _written(share) for label, share in shares.items()} | {
        "Model calls": f"{spend.calls:,}",
        "Tokens": f"{spend.tokens:,}",
        "Cost": f"${Decimal(spend.cost_micros) / MICROS:,.4f}" if priced else "no price known",
    }


def _written(share: Share) -> str:
    return f"{share.found}/{share.of} {share.found / share.of:4.0%}" if share.of else "–"
