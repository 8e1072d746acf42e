"""Time and peak memory of each page in a fresh kernel, against what Binder allows."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from bookkit.execute import execute
from bookkit.pages import Page, all_pages

SECONDS, MEGABYTES = 45, 1000


def measure(page: Page) -> tuple[float, float]:
    start = time.monotonic()
    execute(page)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return time.monotonic() - start, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print("| Page | Seconds | Peak MB |\n|---|---:|---:|")
    over = []
    for page in all_pages():
        if page.missing_corpora:
            print(f"| {page.name} | corpus missing | |")
            continue
        # The peak is over all of a process's children, so each page gets its own.
        with ProcessPoolExecutor(1) as pool:
            seconds, megabytes = pool.submit(measure, Page(page.path)).result()
        print(f"| {page.name} | {seconds:.0f} | {megabytes:.0f} |", flush=True)
        if (
            seconds > page.source.metadata.get("seconds", SECONDS)
            or megabytes > MEGABYTES
        ):
            over.append(page.name)
    if over:
        sys.exit(f"Over the budget of time or memory: {', '.join(over)}")


if __name__ == "__main__":
    main()
