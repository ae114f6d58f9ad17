from dealwright.compliance.administration import add_tenant, set_mode, set_policy
from dealwright.contracts.administration import AddTenant, SetMode, SetPolicy
from dealwright.runtime.service import Service

service = Service(
    "compliance",
    commands={AddTenant: add_tenant, SetMode: set_mode, SetPolicy: set_policy},
)
