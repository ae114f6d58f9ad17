"""The guarantees. Each is a pure function from the aftermath to what breaches it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from email import message_from_bytes
from email.header import decode_header, make_header

from dealwright.contracts.proposal import Proposal
from dealwright.contracts.quotes import QuoteCommitted
from dealwright.contracts.reviews import ProposalApproved
from dealwright.contracts.run import evolve
from dealwright.infra.drill.aftermath import Aftermath
from dealwright.infra.drill.peers import Mail
from dealwright.infra.drill.reviewer import Decided
from dealwright.infra.drill.world import SUBSCRIBED

Breaches = Iterator[str]

_RECORDED_AS = {
    "approve": "proposal.approved",
    "edit": "proposal.edited",
    "reject": "proposal.rejected",
    "resend": "resend.ordered",
    "dismiss": "run.dismissed",
    "redrive": "run.redriven",
}


def nothing_is_lost(aftermath: Aftermath) -> Breaches:
    started = Counter(run.request.email for run in aftermath.runs.values())
    for address, request in aftermath.requests.items():
        if (run := aftermath.runs.get(aftermath.accepted.get(address, ""))) is None:
            yield f"The request of {address} has no run."
        elif started[address] > 1:
            yield f"The request of {address} started {started[address]} runs."
        elif run.status != "done":
            inbox = aftermath.views[request.tenant].live["inbox"]["cards"]
            if run.due or run.id not in inbox:
                yield f"Run {run.id} is {run.status}, and waits for {list(run.due) or 'nobody'}."


def decisions_stand(aftermath: Aftermath) -> Breaches:
    confirmed = Counter((each.run, each.action) for each in aftermath.confirmed)
    for (id, action), times in confirmed.items():
        names = [each.event.NAME for each in aftermath.log.get(id, ())]
        if names.count(_RECORDED_AS[action]) < times:
            yield f"Run {id} lacks the {action} that was confirmed."


def no_mail_goes_twice(aftermath: Aftermath) -> Breaches:
    for address, times in Counter(mail.to for mail in aftermath.mails).items():
        if times > 1:
            yield f"{address} got {times} mails, from run {aftermath.accepted.get(address)}."


def every_mail_was_cleared(aftermath: Aftermath) -> Breaches:
    for mail in aftermath.mails:
        id = aftermath.accepted.get(mail.to, "")
        before = [each for each in aftermath.log.get(id, ()) if each.time <= mail.time]
        run = evolve(None, before) if before else None
        if not (run and run.proposal and run.clearance and run.clearance.hash == run.proposal.hash):
            yield f"The mail to {mail.to} came before any clearance."
        elif not _says(mail, run.proposal):
            yield f"The mail to {mail.to} is not what run {id} had cleared."
        elif run.clearance.by or aftermath.requests[mail.to].needs_a_person:
            approvals = {Decided(id, "approve", run.proposal.hash)}
            if run.previous_proposal:  # An edit within the editor's authority also approves.
                approvals.add(Decided(id, "edit", run.previous_proposal.hash))
            if aftermath.asked.isdisjoint(approvals):
                yield f"The mail to {mail.to} needed an approval that nobody gave."


def the_log_knows_what_left(aftermath: Aftermath) -> Breaches:
    mailed = {mail.to for mail in aftermath.mails}
    for run in aftermath.runs.values():
        if run.outcome != "unknown" and (run.outcome == "sent") != (run.request.email in mailed):
            came = "came" if run.request.email in mailed else "never came"
            yield f"Run {run.id} is {run.outcome or run.status}, but its mail {came}."


def one_quote_for_each_approval(aftermath: Aftermath) -> Breaches:
    for run in aftermath.runs.values():
        if run.line == "quote":
            events = [each.event for each in aftermath.log[run.id]]
            approved = [e.clearance.hash for e in events if isinstance(e, ProposalApproved)]
            committed = [e.hash for e in events if isinstance(e, QuoteCommitted)]
            if approved != committed:
                yield f"Run {run.id} has {len(approved)} approvals and {len(committed)} quotes."
    numbers = Counter(
        (r.tenant, r.committed.number) for r in aftermath.runs.values() if r.committed
    )
    for (tenant, number), times in numbers.items():
        if times > 1:
            yield f"{times} quotes of {tenant} are {number}."


def the_erp_has_each_quote_under_one_id(aftermath: Aftermath) -> Breaches:
    quotes = {f"{r.id} {r.committed.number}" for r in aftermath.runs.values() if r.committed}
    commits = [(id, body) for id, body in aftermath.erp if not id.endswith("_withdrawn")]
    told = [(f"{body['run']['id']} {body['data']['number']}", id) for id, body in commits]
    return _one_id_each("Quote", quotes, told)


def the_webhook_has_each_event_under_one_id(aftermath: Aftermath) -> Breaches:
    events = {
        f"{each.tenant} {each.position}"
        for events in aftermath.log.values()
        for each in events
        if each.event.NAME in SUBSCRIBED
    }
    told = [(f"{body['tenant']} {body['position']}", id) for id, body in aftermath.webhook]
    return _one_id_each("Event", events, told)


def views_follow_from_the_log(aftermath: Aftermath) -> Breaches:
    for tenant, views in aftermath.views.items():
        if views.corrected:
            yield f"A rebuild corrected {views.corrected} runs of {tenant}."
        for name, live in views.live.items():
            if live != views.rebuilt[name]:
                yield f"The {name} of {tenant} differs from a rebuilt one."
        board = views.rebuilt["board"]["cards"]
        for id in sorted(board.keys() | views.streamed.keys()):
            if board.get(id) != views.streamed.get(id):
                yield f"The websocket left run {id} other than the board shows it."
    for run in aftermath.runs.values():
        card = aftermath.views[run.tenant].live["board"]["cards"].get(run.id, {})
        if (card.get("version"), card.get("status")) != (run.version, run.status):
            yield f"The board does not show run {run.id} as the log has it."


GUARANTEES: dict[str, Callable[[Aftermath], Breaches]] = {
    "Every request has one run, which ended or waits in the inbox": nothing_is_lost,
    "Every confirmed decision is in the log": decisions_stand,
    "No mail went twice": no_mail_goes_twice,
    "No mail went without clearance": every_mail_was_cleared,
    "The log says which mails left": the_log_knows_what_left,
    "Each approval made one quote, with a number of its own": one_quote_for_each_approval,
    "The ERP has each quote, under one webhook id": the_erp_has_each_quote_under_one_id,
    "The webhook has each event, under one id": the_webhook_has_each_event_under_one_id,
    "The live views and the websocket's equal rebuilt ones": views_follow_from_the_log,
}


def _says(mail: Mail, proposal: Proposal) -> bool:
    message = message_from_bytes(mail.data)
    part = next(each for each in message.walk() if each.get_content_type() == "text/plain")
    text = part.get_payload(decode=True)
    body = proposal.body.rstrip().replace("\n", "\r\n").encode()
    as_cleared = isinstance(text, bytes) and text.startswith(body)
    subject = str(make_header(decode_header(message["Subject"])))
    return as_cleared and (mail.to, subject) == (proposal.to, proposal.subject)


def _one_id_each(what: str, wanted: set[str], told: list[tuple[str, str]]) -> Breaches:
    ids, subjects = defaultdict(set), defaultdict(set)
    for subject, id in told:
        ids[subject].add(id)
        subjects[id].add(subject)
    for subject in sorted(wanted | ids.keys()):
        if subject not in ids:
            yield f"{what} {subject} never came."
        elif subject not in wanted:
            yield f"{what} {subject} came, but is not in the log."
        if len(ids.get(subject, ())) > 1:
            yield f"{what} {subject} came under {len(ids[subject])} ids."
    for id, sharing in subjects.items():
        if len(sharing) > 1:
            yield f"{len(sharing)} came under the id {id}."
