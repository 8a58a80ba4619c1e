"""The one module that imports onnxruntime."""

import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from wherewithal.errors import ModelError

# Official builds send telemetry unless this is set before the import.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


class Graph:
    """An ONNX graph that runs on the calling thread. Any number of threads may call it at once.

    With no thread pool of its own it also survives a fork.
    """

    def __init__(self, path: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        # A memory plan is kept for each input shape, and shapes vary without end.
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no other base.
            raise ModelError(f"onnxruntime cannot load {path}: {error}") from error

    def __call__(self, **arrays: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, arrays)
        return outputs
