from dealwright.gateway import intake, runs, tenants
from dealwright.gateway.files import routes as files
from dealwright.runtime.service import Service

service = Service(
    "gateway",
    routers=[
        intake.router,
        runs.router,
        tenants.router,
        files.router,
    ],
)
