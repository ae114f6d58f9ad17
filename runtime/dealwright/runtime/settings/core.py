"""Settings that every process reads."""

from pydantic import BaseModel, ConfigDict, Field, FilePath, PositiveFloat, PositiveInt


class Core(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    database_url: str = Field("", repr=False)
    """PostgreSQL. Given the owner's URL, each service works out its own role's login from it."""
    database_connections: int = Field(6, ge=2)
    """The size of each service's pool in one process. A leader's lock takes one more."""
    nats_url: str = Field("", repr=False)
    """NATS with JetStream: `nats://user:password@host:4222`, or `tls://…` to require TLS.
    Separate a cluster's addresses with commas."""
    nats_ca_file: FilePath | None = None
    """Certificates to trust for NATS, in place of the system's. Setting it requires TLS."""
    nats_cert_file: FilePath | None = None
    """A client certificate for NATS. Setting it requires TLS."""
    nats_key_file: FilePath | None = None
    """That certificate's key, unless it is in the same file."""
    nats_credentials_file: FilePath | None = None
    """A `.creds` file with a user's JWT and seed, as `nsc` writes it."""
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
    live_allowance: PositiveInt = 80
    """How many of one tenant's live runs the agents work on at once. The rest are queued."""
    bulk_allowance: PositiveInt = 32
    """The same for runs from files and timers."""
    agent_concurrency: PositiveInt = 512
    """How many runs one replica of an agent works on at once, and so how many model calls it has
    open. It takes no more than that from the backlog."""
    ack_wait: PositiveFloat = 15
    """Seconds after which a dead replica's work goes to another."""
    drain_seconds: PositiveFloat = 25
    """How long a stopping process waits for the work that it has begun."""
    retention_days: PositiveFloat | None = None
    """Days after its last event that a run's personal data is blanked. By default, never."""
    trace_url: str = Field("", pattern=r"^(https?://.*\{trace_id\}.*)?$")
    """A trace's page in your tracing backend, with `{trace_id}` in it. The run page links to it."""

    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """Any model that fastembed knows with 384 dimensions."""

    @property
    def base_url(self) -> str:
        return self.public_url.rstrip("/") or f"http://{self.host}:{self.port}"
