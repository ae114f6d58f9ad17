from dealwright.contracts.examples import DropExample, ListEdits, ListExamples, PickExample
from dealwright.runtime.embeddings import warm_up
from dealwright.runtime.service import Service
from dealwright.strategist.examples import drop_example, list_edits, list_examples, pick_example
from dealwright.strategist.strategist import strategist
from dealwright.strategist.writer import writer

service = Service(
    "strategist",
    agents=[strategist, writer],
    commands={
        ListEdits: list_edits,
        ListExamples: list_examples,
        PickExample: pick_example,
        DropExample: drop_example,
    },
    tasks=[warm_up],
)
