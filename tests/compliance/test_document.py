import re
from decimal import Decimal
from pathlib import Path

import pytest

from dealwright.compliance.document import read_document
from dealwright.compliance.suggestions import with_suggestion
from dealwright.contracts.problems import Invalid
from dealwright.contracts.reasons import CLEARED_BY
from dealwright.contracts.starter import STARTER
from dealwright.contracts.tenant import Document, document_schema

MANUAL = Path(__file__).parents[2] / "docs/policy/README.md"


@pytest.mark.parametrize(
    ("rule", "report"),
    [
        (
            "automatic_discont: 5%",
            "policy.automatic_discont: there is no such key. Did you mean automatic_discount?",
        ),
        (
            "quotes: {totl_limit: 5}",
            "policy.quotes.totl_limit: there is no such key. Did you mean total_limit?",
        ),
        ("automatic_discount: 0.15", "policy.automatic_discount: write a percentage with its sign"),
        ("automatic_discount: 150%", "policy.automatic_discount: a percentage is at most 100%"),
        (
            "cleared_by: {stratgic_account: manager}",
            "no such reason. Did you mean strategic_account?",
        ),
        ("cleared_by: {low_margin: boss}", "policy.cleared_by.low_margin: it should be 'reviewer'"),
        ("cleared_by: {discount_over_ceiling: admin}", "Raise the ceiling"),
        ("authority: {maneger: 5%}", "policy.authority.maneger: it should be 'reviewer'"),
        (
            "discount_limits: {products: {Routing: 5%}}",
            "products.Routing: there is no such product",
        ),
        ("blocked_domains: [a.example, 'https://b.example']", "blocked_domains[1]: write a domain"),
        ("forbidden_phrases: free", "policy.forbidden_phrases: write a list"),
        ("forbidden_phrases: ['!!']", "needs a letter or a digit"),
        ("reviews: {expire_after: 3}", "policy.reviews.expire_after: write a number and its unit"),
        ("checks: [delivery]", "policy.checks[0]"),
        ("minimum_confidence: nan", "policy.minimum_confidence"),
        ("contact_cap: 4", "policy.contact_cap: already set on line 2"),
        ("blocked_domains: [&a x.example, *a]", "aliases are not allowed"),
        ("checks: !!python/tuple []", "tags are not allowed"),
        ("checks: " + "[" * 21 + "]" * 21, "nested more than 20 deep"),
        ("checks: a: b", "not valid YAML"),
        ("checks: \x00", "not valid YAML"),
        ('forbidden_phrases: ["a\\0"]', "NUL"),
        ("[a]: b", "a key must be plain text"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_mistake_is_reported_with_its_line_and_path(rule, report):
    with pytest.raises(Invalid) as refused:
        read_document(f"policy:\n  contact_cap: 2\n  {rule}\n")
    assert refused.value.detail.startswith("line 3: ")
    assert report in refused.value.detail


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("review_model_prose: false", "under policy"),
        ("policy: {total_limit: 5}", "under policy.quotes"),
        ("policy: {playbook: {}}", "at the top level"),
    ],
)
def test_a_key_at_the_wrong_level_is_told_where_it_belongs(text, place):
    with pytest.raises(Invalid) as refused:
        read_document(text)
    assert f"there is no such key here. It belongs {place}." in refused.value.detail


def test_a_play_below_one_that_fits_every_lead_is_refused():
    with pytest.raises(Invalid, match=r"line 4: .*'default', above it, fits every lead"):
        read_document("playbook:\n  plays:\n  - name: default\n  - {name: late, discount: 5%}")


def test_a_typo_is_not_sent_to_another_level_that_has_such_a_key():
    with pytest.raises(Invalid, match=r"no such key\. Did you mean products"):
        read_document("playbook: {product: []}")


def test_mistakes_are_reported_together():
    with pytest.raises(Invalid) as refused:
        read_document("playbook:\n  products:\n    - name: A\n      solve: b\npolcy: {}")
    assert refused.value.detail.splitlines() == [
        "line 3: playbook.products[0].solves: this is missing.",
        "line 4: playbook.products[0].solve: there is no such key. Did you mean solves?",
        "line 5: polcy: there is no such key. Did you mean policy?",
    ]


def test_a_mistake_hides_no_other_and_each_has_its_own_line():
    text = """\
playbook:
  products: [{name: Routing, solve: routes}, {name: Routing, solves: routes}]
  plays:
    - name: all
      when: {segment: small}
      add_products:
        - Routing
        - Ruting
      next_action: book a demmo
  templates: {own: {subject: Hi, body: "{{ a }} {{ b }}"}}
policy:
  contact_cap: many
  contact_cap: 2
  automatic_discount: 30%
"""
    with pytest.raises(Invalid) as refused:
        read_document(text)
    expected = [
        "line 2: playbook.products[0].solves: this is missing.",
        "line 2: playbook.products[0].solve: there is no such key.",
        "line 2: playbook.products[1].name: this product is already on line 2.",
        "line 5: playbook.plays[0].when.segment: there is no such segment.",
        "line 8: playbook.plays[0].add_products[1]: there is no such product. Did you mean Rout",
        "line 9: playbook.plays[0].next_action: there is no such next action.",
        "line 10: playbook.templates.own.body: there is no 'a' or 'b'.",
        "line 12: policy.contact_cap: it should be a valid integer",
        "line 13: policy.contact_cap: already set on line 12.",
        "line 14: policy.automatic_discount: 30% would leave without a review",
    ]
    for line, start in zip(refused.value.detail.splitlines(), expected, strict=True):
        assert line.startswith(start)


def test_too_many_next_actions_are_refused_before_their_words_are_read():
    actions = ", ".join(f"a{n}: 5% off" for n in range(101))
    with pytest.raises(Invalid, match=r"^line 1: playbook.next_actions: .* at most 100 .*$"):
        read_document(f"playbook: {{next_actions: {{{actions}}}}}")


def test_a_report_that_is_cut_short_says_so():
    with pytest.raises(Invalid, match=r"line 20: .*\nThere are more mistakes"):
        read_document("".join(f"key{n}: 1\n" for n in range(25)))


@pytest.mark.parametrize(
    "play", ["template: follow_up", "template: answer, when: {trigger: tickets_rising}"]
)
def test_a_play_cannot_name_another_lines_template(play):
    with pytest.raises(Invalid, match=r"plays\[0\].template: there is no such template for it"):
        read_document(f"playbook: {{plays: [{{name: play, {play}}}]}}")


@pytest.mark.parametrize("words", ["Saves 12% of fuel", "From $49 a van"])
@pytest.mark.parametrize(
    "place",
    [
        "company: {name: WORDS}",
        "playbook: {products: [{name: A, solves: b, pitch: WORDS.}]}",
        "playbook: {next_actions: {call: WORDS.}}",
        "playbook: {templates: {own: {subject: Hi, body: '{% if offer %}WORDS{% endif %}'}}}",
    ],
)
def test_words_with_which_nobody_could_approve_a_mail_are_refused(place, words):
    text = place.replace("WORDS", words) + "\npolicy:\n  "
    with pytest.raises(Invalid, match=r"line 1: .* says “(12%|\$49)”.*approved_passages"):
        read_document(text)
    read_document(text + "cleared_by: {text_disagrees: manager}")
    text += f"approved_passages: [{words}]"
    read_document(text)
    with pytest.raises(Invalid, match=r"line 1: .* forbids"):
        read_document(text + "\n  forbidden_phrases: [fuel, van]")


@pytest.mark.parametrize("text", ["", "# nothing", "policy", "policy: {}\n---\npolicy: {}"])
def test_a_file_that_is_no_document_does_not_reset_the_policy(text):
    with pytest.raises(Invalid):
        read_document(text)


def test_a_limit_above_everyones_authority_is_a_contradiction():
    with pytest.raises(Invalid, match="automatic_discount: 30% would leave without a review"):
        read_document("policy: {automatic_discount: 30%}")


def test_values_mean_what_was_written_and_survive_the_log():
    document = read_document(
        "policy: {restricted_accounts: [007, no], quotes: {total_limit: 900719925474099.31}}"
    )
    assert document.policy.restricted_accounts == ("007", "no")
    assert document.policy.quotes.total_limit == {"*": Decimal("900719925474099.31")}
    assert Document.model_validate_json(document.model_dump_json()) == document


def test_the_starter_is_the_defaults_and_its_examples_are_valid():
    assert read_document(STARTER) == Document()
    assert read_document(re.sub(r"(?m)^( +)# ", r"\1", STARTER)).policy.approved_passages


def test_the_schema_gives_defaults_as_they_are_written():
    policy = document_schema()["$defs"]["Policy"]["properties"]
    assert policy["authority"]["default"] == {"reviewer": "10%", "manager": "20%"}
    assert policy["cleared_by"]["properties"]["low_margin"] == {"default": "manager"}


def test_a_suggestion_changes_one_value_and_keeps_every_comment():
    assert with_suggestion(STARTER, "confidence", "0.5") == STARTER.replace("0.6", "0.5")
    assert with_suggestion("company: # ours\n  name: A\n", "discount", "18%") == (
        "company: # ours\n  name: A\npolicy:\n  automatic_discount: 18%\n"
    )
    with pytest.raises(Invalid, match="percentage"):
        with_suggestion(STARTER, "discount", "plenty")


def test_the_manual_has_valid_examples_and_every_reason_with_its_role():
    manual = MANUAL.read_text("utf-8")
    assert all(read_document(each) for each in re.findall(r"```yaml\n(.*?)```", manual, re.S))
    listed = re.findall(r"(?m)^\| `(\w+)` \| (reviewer|manager|admin|nobody) \|", manual)
    assert dict(listed) == CLEARED_BY, f"Bring the table of reasons in {MANUAL} up to date."
