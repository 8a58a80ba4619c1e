"""Reading on Ray Data: a class for users' own pipelines, and the run behind `read --ray`."""

import logging
import os
import pickle
import socket
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from typing import Any
from unittest.mock import patch

import numpy as np

from wherewithal import extras, fields
from wherewithal.errors import InputError
from wherewithal.formats.output import json_bytes
from wherewithal.reading.reader import Reader
from wherewithal.results import Failure, Reading

# Characters for one task, about two seconds' work. A record counts for some besides its text.
_TASK, _RECORD = 25_000, 20
# Tasks for each worker that the driver holds at a time. Workers start anew for each such round.
_ROUND = 200


class ReadBatch:
    """For `Dataset.map_batches`. Adds a column that holds each row's result as JSON.

    `column` names the text. `options` are those of `Reader`, whose `threads` defaults to one here.
    """

    def __init__(self, column: str = "text", output: str = "reading", **options: Any) -> None:
        self._column, self._output = column, output
        self._reader = Reader(threads=options.pop("threads", 1), **options)

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, Any]:
        if self._column not in batch:
            raise InputError(f'There is no column "{self._column}", only {", ".join(batch)}.')
        texts = batch[self._column].tolist()
        ids = batch["id"].tolist() if "id" in batch else [None] * len(texts)
        # Ray gives a missing text as None or as NaN.
        items = (
            {"text": text if text == text else None, "id": fields.id_of({"id": id})}
            for text, id in zip(texts, ids, strict=True)
        )
        results = self._reader.read_many(items, errors="keep")
        lines = [json_bytes(result.to_dict()).decode() for result in results]
        return {**batch, self._output: np.array(lines, dtype=object)}


class _Worker:
    """Records travel pickled, since Arrow cannot hold every record that a file can."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        reader.threads = 1

    def __call__(self, batch: Any) -> Any:
        tasks = map(pickle.loads, batch["task"].to_pylist())
        done = [pickle.dumps(list(self._reader.read_many(each, errors="keep"))) for each in tasks]
        return type(batch).from_pydict({"task": done})


@contextmanager
def cluster(address: str = "local") -> Iterator[None]:
    """Connects to a cluster, or starts one that only this machine can reach."""
    with ExitStack() as stack:
        settings = {"RAY_USAGE_STATS_ENABLED": "0"}
        if address == "local":
            settings |= {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_AUTH_MODE": "token"}
            # Or else any other busy program would starve the workers.
            settings["RAY_worker_niceness"] = "0"
            # Even with usage statistics off, Ray asks cloud metadata addresses where it runs.
            # A proxy that refuses every connection keeps those requests on this machine.
            closed = stack.enter_context(socket.socket())
            closed.bind(("127.0.0.1", 0))
            settings["http_proxy"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
            settings["no_proxy"] = "localhost,127.0.0.1,::1"
        stack.enter_context(patch.dict(os.environ, settings))
        with extras.named():
            import ray.data

        local: dict[str, Any] = {"include_dashboard": False} if address == "local" else {}
        host, _, port = address.rpartition("//")[2].rpartition(":")
        try:
            # Ray itself would go on trying a wrong address for many minutes.
            if port.isdecimal():
                socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **local)
        except (OSError, OverflowError, ValueError) as error:
            raise InputError(f"Cannot reach Ray at {address}: {error}") from None
        stack.callback(ray.shutdown)
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = context.print_on_execution_start = False
        context.execution_options.preserve_order = True
        yield


def read_many(reader: Reader, items: Iterable[Any]) -> Iterator[Reading | Failure]:
    """As `reader.read_many(items, errors="keep")`, within `cluster`, with a worker for each CPU."""
    import ray.data

    tasks = _tasks(items)
    for first in tasks:
        cpus = max(int(ray.cluster_resources().get("CPU", 1)), 1)
        own = [first, *islice(tasks, _ROUND * cpus)]
        dataset = ray.data.from_items(
            [{"task": task} for task in own], override_num_blocks=len(own)
        )
        done = dataset.map_batches(
            _Worker,
            fn_constructor_args=(reader,),
            # A pool that grows as it can never waits for CPUs that other jobs hold.
            compute=ray.data.ActorPoolStrategy(
                min_size=1, initial_size=min(cpus, len(own)), max_size=cpus
            ),
            num_cpus=1,
            batch_size=None,
            batch_format="pyarrow",
        )
        yield from chain.from_iterable(pickle.loads(row["task"]) for row in done.iter_rows())


def _tasks(items: Iterable[Any]) -> Iterator[bytes]:
    task, size = [], 0
    for item in items:
        text = item if isinstance(item, str) else fields.folded(item).get("text")
        task.append(item)
        size += _RECORD + (len(text) if isinstance(text, str) else 0)
        if size >= _TASK:
            yield pickle.dumps(task)
            task, size = [], 0
    if task:
        yield pickle.dumps(task)
