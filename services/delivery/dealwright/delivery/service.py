from dealwright.delivery.delivery import delivery
from dealwright.runtime.service import Service

service = Service("delivery", agents=[delivery])
