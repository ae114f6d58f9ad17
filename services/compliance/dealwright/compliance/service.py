from dealwright.compliance.administration import add_tenant, apply_suggestion, set_mode, set_policy
from dealwright.compliance.backtest import rejudge_runs
from dealwright.compliance.gate import gate
from dealwright.compliance.restating import restate_reviews
from dealwright.compliance.reviews import cancel_run, decide_review, preview_decision, redrive_run
from dealwright.compliance.sweeping import blank_old_data, finish_erasures, sweep_log
from dealwright.contracts.administration import AddTenant, ApplySuggestion, SetMode, SetPolicy
from dealwright.contracts.backtests import RejudgeRuns
from dealwright.contracts.decisions import CancelRun, DecideReview, PreviewDecision, RedriveRun
from dealwright.contracts.erasure import SweepLog
from dealwright.runtime.service import Service

service = Service(
    "compliance",
    agents=[gate],
    commands={
        AddTenant: add_tenant,
        SetMode: set_mode,
        SetPolicy: set_policy,
        ApplySuggestion: apply_suggestion,
        RejudgeRuns: rejudge_runs,
        DecideReview: decide_review,
        PreviewDecision: preview_decision,
        RedriveRun: redrive_run,
        CancelRun: cancel_run,
        SweepLog: sweep_log,
    },
    tasks=[finish_erasures, blank_old_data, restate_reviews],
)
