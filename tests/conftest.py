import os

from hypothesis import HealthCheck, settings

from dealwright.infra.embedded import addresses

pytest_plugins = ["tests.servers", "tests.stack"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Each worker has ports of its own, below those that the commands under test choose from.
_worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
addresses.PORTS = range(10_000 + _worker % 10 * 1000, 11_000 + _worker % 10 * 1000)
