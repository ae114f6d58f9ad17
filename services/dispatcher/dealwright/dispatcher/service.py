from dealwright.dispatcher.gauges import measure_broker, measure_log
from dealwright.dispatcher.leader import dispatch
from dealwright.runtime.service import Service

service = Service("dispatcher", tasks=[dispatch, measure_log, measure_broker])
