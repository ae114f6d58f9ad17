"""Settings that every process reads."""

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt


class Core(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    database_url: str = Field("", repr=False)
    """PostgreSQL. Given the owner's URL, each service works out its own role's login from it."""
    nats_url: str = Field("", repr=False)
    """NATS with JetStream. Separate a cluster's addresses with commas."""
    stream_replicas: PositiveInt = 1
    """Copies that JetStream keeps of each stream."""
    secret: str = Field("", repr=False)
    """Signs tokens and links, and keys the hashes of addresses. Changing it forgets opt-outs."""
    host: str = "127.0.0.1"
    """The address to listen on."""
    port: int = 8400
    """The port to listen on."""
    public_url: str = ""
    """Where browsers and mail recipients reach the gateway. By default, the host and port."""
    live_allowance: PositiveInt = 128
    """How many of one tenant's live runs the agents work on at once. The rest are queued."""
    bulk_allowance: PositiveInt = 32
    """The same for runs from files and timers."""
    agent_concurrency: PositiveInt = 512
    """How many runs one replica of an agent works on at once."""
    ack_wait: PositiveFloat = 15
    """Seconds after which a dead replica's work goes to another."""
    drain_seconds: PositiveFloat = 25
    """How long a stopping process waits for the work that it has begun."""

    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """Any model that fastembed knows with 384 dimensions."""

    @property
    def base_url(self) -> str:
        return self.public_url.rstrip("/") or f"http://{self.host}:{self.port}"
