"""The tenant's mail templates: Jinja, cut down to what a mail needs.

The sandbox keeps a template from reaching Python. The short list of constructs keeps it from
using up the time or the memory of a writer that other tenants share.
"""

from functools import lru_cache
from typing import Annotated

import jinja2
from jinja2 import meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import AfterValidator, Field

from dealwright.contracts.written import Section

VARIABLES = {
    "first_name": "The lead's first name, or nothing if it does not look like one.",
    "company": "Your company's name.",
    "asked": "`demo`, `trial` or `pricing`, if the lead asked for one.",
    "unanswered": "True if the lead asked something that the playbook does not answer.",
    "products": "The names of the plan's products.",
    "pitch": "Their pitches, as one paragraph.",
    "offer": "The sentence that offers the discount. A template without it offers none.",
    "closing": "The sentence for the plan's next action.",
    "booking_link": "The playbook's booking link.",
    "sender": "The name of the account's owner or, failing that, of the contact's.",
    "facts": "The account's facts of the kinds in `share`, each with `kind`, `text` and `product`.",
    "uses": "The products that the account has, if `share` lists `uses`.",
    "subject": "In a follow-up, the subject of the mail that it follows.",
    "trigger": "In a renewal, `contract_ending` or `tickets_rising`.",
    "ends_on": "In a renewal, the day that the contract ends, if `share` lists `renewal`.",
}

_JINJA = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
_CONSTRUCTS = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Const, nodes.Filter),
    *(nodes.If, nodes.CondExpr, nodes.For, nodes.Compare, nodes.Operand),
    *(nodes.And, nodes.Or, nodes.Not),
)
_FILTERS = ("first", "join", "length", "lower", "title", "upper")


@lru_cache(maxsize=1024)
def compiled(source: str) -> jinja2.Template:
    return _JINJA.from_string(source)


def own_words(source: str) -> str:
    """What the template itself writes, with a bar for each break. Nothing, if it is faulty."""
    try:
        tokens = list(_JINJA.lex(source))
    except jinja2.TemplateSyntaxError:
        return ""
    return " | ".join(words for _, kind, words in tokens if kind in ("data", "string"))


def _checked(source: str) -> str:
    try:
        tree = _JINJA.parse(source)
    except jinja2.TemplateSyntaxError as error:
        raise ValueError(f"line {error.lineno} of the template: {error.message}") from None
    except RecursionError:
        raise ValueError("the template is nested too deeply") from None
    faults = [
        f"line {node.lineno or 1} of the template: {fault}"
        for node in tree.find_all(nodes.Node)
        if (fault := _fault(node))
    ]
    if faults:
        raise ValueError("; ".join(dict.fromkeys(faults)))
    if unknown := meta.find_undeclared_variables(tree) - VARIABLES.keys():
        names = " or ".join(map(repr, sorted(unknown)))
        raise ValueError(f"there is no {names}. A template has: {', '.join(VARIABLES)}")
    return source


def _fault(node: nodes.Node) -> str | None:
    if not isinstance(node, _CONSTRUCTS):
        return "only variables, if and for may be used"
    if isinstance(node, nodes.Filter):
        if node.name not in _FILTERS:
            return f"the filters are {', '.join(_FILTERS)}"
        if node.name == "join" and not _is_a_list(node.node):
            return "only products, facts and uses can be joined"
        if not all(isinstance(each, nodes.Const) for each in node.args):
            return "a filter takes plain text"
    if isinstance(node, nodes.For) and (node.find(nodes.For) or not _is_a_list(node.iter)):
        return "a loop goes over products, facts or uses, and holds no other loop"
    return None


def _is_a_list(node: nodes.Node | None) -> bool:
    return isinstance(node, nodes.Name) and node.name in ("products", "facts", "uses")


class Template(Section):
    subject: Annotated[str, Field(min_length=1, max_length=500), AfterValidator(_checked)]
    body: Annotated[str, Field(min_length=1, max_length=10_000), AfterValidator(_checked)]
