"""A progress bar that appears only on a terminal, and only once the work proves long."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 1.0


class ProgressBar:
    """`total` is the input's size in bytes, or 0 where it is not known."""

    def __init__(self, total: int) -> None:
        self._total = total or None
        self._done = self._finished = self._records = 0
        self._wanted = sys.stderr.isatty()
        self._quiet_since = time.monotonic()
        self._bar: Progress | None = None

    def finish_record(self, size: int) -> None:
        self._records += 1
        self._finished += size
        self.advance(self._finished - self._done)

    def advance(self, size: int) -> None:
        """Moves on within a record."""
        self._done += size
        if self._wanted and time.monotonic() - self._quiet_since > _PATIENCE_SECONDS:
            self._bar = self._bar or self._started()
            label = f"{self._records:,} records" if self._records else "Reading"
            self._bar.update(self._bar.task_ids[0], completed=self._done, description=label)

    def hide(self) -> None:
        """Makes way for other output. The bar returns after a quiet second."""
        self._quiet_since = time.monotonic()
        if self._bar:
            self._bar.stop()
            self._bar = None

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def _started(self) -> "Progress":
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=2,
        )
        bar.add_task("Reading", total=self._total, completed=self._done)
        bar.start()
        return bar
