"""Who answers a person's mail: the agents of a line or, where there is doubt, a person."""

from dataclasses import dataclass
from typing import Literal

from dealwright.contracts.requests import MAX_MESSAGE, Request
from dealwright.contracts.run import Run
from dealwright.gateway.mail.classifier import Classified
from dealwright.gateway.mail.dmarc import Proof
from dealwright.gateway.mail.mime import IncomingMail
from dealwright.gateway.mail.wording import names_a_quantity, says
from dealwright.gateway.threads import continuing, is_full, last_request

MAX_QUESTIONS_IN_A_ROW = 3
MAX_ANSWERS_IN_A_THREAD = 10


@dataclass(frozen=True)
class MailRoute:
    line: Literal["lead", "quote", "reply"]
    why: str = ""
    """Why a person gets what agents might have answered."""
    suppresses: frozenset[str] = frozenset()


@dataclass(frozen=True)
class IncomingLetter:
    """A person's mail, and what is known about it."""

    mail: IncomingMail
    found: Classified
    proof: Proof
    starts: str
    """What new mail to its recipient starts: `lead`, `quote` or `either`."""
    parent: Run | None
    """The run whose mail it replies to."""
    thread: list[Run]

    def request(self, route: MailRoute) -> Request:
        mail = self.mail
        # A person should see what was forwarded to them; in a thread the history is our own.
        text = mail.text if route.line == "reply" and not self.parent else self.found.text
        properties = {"attachments": ", ".join(mail.attachments)[:1000], "note": route.why}
        request = Request(
            email=mail.sender,
            name=" ".join(mail.name.split())[:300],
            subject=" ".join(mail.subject.split())[:300],
            message=text[:MAX_MESSAGE],
            properties={name: value for name, value in properties.items() if value},
        )
        continues = self.parent and route.line == "quote"
        return continuing(self.thread, request) if continues else request


def to_a_person(why: str = "") -> MailRoute:
    return MailRoute("reply", why)


def decide(letter: IncomingLetter, *, sells: bool) -> MailRoute:
    """`sells` is whether the tenant has a catalogue to quote from."""
    if letter.proof == "fail" and not letter.parent:
        return to_a_person("It failed DMARC, so its sender may be forged. Nothing was done.")
    if letter.found.kind == "opt_out":
        return _opt_out(letter)
    wants_a_quote = letter.found.kind == "asks_for_prices" and sells
    return _reply(letter, wants_a_quote) if letter.parent else _new(letter, wants_a_quote)


def _opt_out(letter: IncomingLetter) -> MailRoute:
    """Whoever has our mail could also use its unsubscribe link, so its recipient needs no proof.

    Another sender does, since anyone can get a mail of ours and answer it under a false address.
    """
    mailed = letter.parent.request.email if letter.parent else ""  # An erased run has no address.
    addresses = {mailed or letter.mail.sender}
    if letter.proof == "pass":
        addresses.add(letter.mail.sender)
    whose = "the thread's" if mailed else "the sender's"
    why = f"It asks for no more mail, so {whose} address is suppressed."
    return MailRoute("reply", why, frozenset(addresses))


def _reply(letter: IncomingLetter, wants_a_quote: bool) -> MailRoute:
    last, text = last_request(letter.thread), letter.found.text
    if is_full(letter.thread):
        return to_a_person(f"It replies to thread {last.thread}, which is full.")
    if letter.mail.sender != last.request.email:
        return to_a_person("It comes from another address than the thread's.")
    answers_a_question = last.questions and last.outcome in ("sent", "captured", "unknown")
    if not (answers_a_question or wants_a_quote):
        return to_a_person()
    quoted = last.proposal and last.proposal.quote
    if quoted and (says("haggles", text) or not names_a_quantity(text)):
        return to_a_person("It is about the quote that was sent.")
    if _goes_in_circles(text, letter.thread):
        return to_a_person("The thread is going in circles, as it would with a robot.")
    return _if_readable("quote", letter)


def _new(letter: IncomingLetter, wants_a_quote: bool) -> MailRoute:
    if says("reply_subject", letter.mail.subject):
        return to_a_person("It replies to a mail that did not come from here.")
    quotes = letter.starts == "quote" or (letter.starts == "either" and wants_a_quote)
    return _if_readable("quote" if quotes else "lead", letter)


def _if_readable(line: Literal["lead", "quote"], letter: IncomingLetter) -> MailRoute:
    text = letter.found.text
    if not text:
        return to_a_person("It has no text of its own that could be read.")
    if len(text) > MAX_MESSAGE:
        return to_a_person(f"It is cut off after {MAX_MESSAGE:,} characters.")
    if line == "quote" and letter.mail.attachments and not names_a_quantity(text):
        return to_a_person("The request seems to be in an attachment, and those are not read.")
    return MailRoute(line)


def _goes_in_circles(text: str, runs: list[Run]) -> bool:
    """An auto-responder that does not mark its mail could answer each of our answers."""
    by_mail = [run for run in runs if run.source.kind == "mail" and run.traits.needs_agents]
    recent = [run for run in runs if run.traits.needs_agents][-MAX_QUESTIONS_IN_A_ROW:]
    return (
        len(by_mail) >= MAX_ANSWERS_IN_A_THREAD
        or sum(bool(run.questions) for run in recent) == MAX_QUESTIONS_IN_A_ROW
        or any(run.request.message == text for run in by_mail[-1:])
    )
