"""What `/metrics` reports to Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from fourfold.workers import Pool

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.commands = Histogram(
            "fourfold_command_seconds",
            "From receiving a command to having committed it",
            ["type"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.refusals = Counter("fourfold_refusals", "Refusals", ["error"], registry=registry)
        self.expired = Counter("fourfold_rooms_expired", "Rooms deleted", registry=registry)
        self.sockets = Gauge("fourfold_sockets", "Open sockets", registry=registry)
        self.rooms = Gauge("fourfold_rooms_watched", "Rooms with a socket", registry=registry)
        self.tasks = Gauge("fourfold_tasks", "Tasks on the event loop", registry=registry)
        self._jobs = Gauge("fourfold_jobs", "Jobs running or waiting", ["pool"], registry=registry)
        self._deaths = Gauge("fourfold_worker_deaths", "Workers lost", ["pool"], registry=registry)
        self.service_time = Gauge("fourfold_service_seconds", "Service time", registry=registry)

    def watch_pool(self, name: str, pool: Pool) -> None:
        self._jobs.labels(name).set_function(lambda: pool.jobs)
        self._deaths.labels(name).set_function(lambda: pool.deaths)
