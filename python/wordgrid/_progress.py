"""Reports progress as a `progress=` argument asks: to a function, on a bar, or not at all."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[int, int | None], object]


def is_watched() -> bool:
    """Tell whether somebody would see a bar, in a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


@contextmanager
def reporter(
    progress: Progress,
    total: int | None,
    unit: str = "boards",
    initial: int = 0,
    passing: str | None = None,
) -> Iterator[Callable[[int], object]]:
    """Yield a function that takes the number done so far, `initial` of them earlier.

    `passing` names a job that is only on the way to what was asked for. Its bar goes at the end.
    """
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:
        from tqdm import tqdm

        # Its monitor is a thread, which some platforms lack. With `miniters`, none is needed.
        unwatched = type("Bar", (tqdm,), {"monitor_interval": 0})

        # Scaling writes 1,200,000 as 1.20M, but also 12 as 12.0.
        is_scaled = total is None or total >= 100_000
        with unwatched(
            desc=passing,
            leave=passing is None,
            total=total,
            unit=f" {unit}",
            unit_scale=is_scaled,
            initial=initial,
            smoothing=0,
            miniters=1,
        ) as bar:
            yield lambda done: bar.update(done - bar.n)
    else:
        yield lambda done: None
