from dealwright.dispatcher.leader import dispatch
from dealwright.runtime.service import Service

service = Service("dispatcher", tasks=[dispatch])
