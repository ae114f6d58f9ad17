from dealwright.notifier import routes, stream
from dealwright.notifier.projector import project
from dealwright.runtime.service import Service

service = Service("notifier", tasks=[project], routers=[routes.router, stream.router])
