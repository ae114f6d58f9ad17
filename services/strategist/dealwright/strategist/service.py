from dealwright.runtime.embeddings import warm_up
from dealwright.runtime.service import Service
from dealwright.strategist.strategist import strategist
from dealwright.strategist.writer import writer

service = Service("strategist", agents=[strategist, writer], tasks=[warm_up])
