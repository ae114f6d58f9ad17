from dealwright.runtime.service import Service

service = Service("notifier")
