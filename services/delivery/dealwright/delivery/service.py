from dealwright.delivery.delivery import delivery
from dealwright.delivery.erp import erp
from dealwright.delivery.follow_up import follow_up
from dealwright.delivery.write_back import write_back
from dealwright.runtime.service import Service

service = Service("delivery", agents=[delivery, erp, follow_up], tasks=[write_back])
