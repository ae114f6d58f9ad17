from dealwright.compliance.administration import add_tenant, set_mode, set_policy
from dealwright.compliance.gate import gate
from dealwright.compliance.reviews import cancel_run, decide_review, preview_decision, redrive_run
from dealwright.contracts.administration import AddTenant, SetMode, SetPolicy
from dealwright.contracts.decisions import CancelRun, DecideReview, PreviewDecision, RedriveRun
from dealwright.runtime.service import Service

service = Service(
    "compliance",
    agents=[gate],
    commands={
        AddTenant: add_tenant,
        SetMode: set_mode,
        SetPolicy: set_policy,
        DecideReview: decide_review,
        PreviewDecision: preview_decision,
        RedriveRun: redrive_run,
        CancelRun: cancel_run,
    },
)
