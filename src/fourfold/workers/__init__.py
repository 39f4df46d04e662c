"""Runs work in other processes: for the server, the lab, training and proving.

`open_workers` gives this process, a `Pool` of processes or a Dask cluster, all behind one face.
"""

from fourfold.workers.pool import Pool
from fourfold.workers.process import JobFailedError, Worker, WorkerDiedError
from fourfold.workers.tasks import MAX_WORKERS, Workers, in_order, open_workers, usable_cores

__all__ = [
    "MAX_WORKERS",
    "JobFailedError",
    "Pool",
    "Worker",
    "WorkerDiedError",
    "Workers",
    "in_order",
    "open_workers",
    "usable_cores",
]
