"""Print environment.yml without its versions, to try the newest of everything."""

import re
from pathlib import Path

# Their next major versions are other programs, which the book does not use.
KEPT = {"jupyter-book", "mathjax"}


def loosened(spec: str) -> str:
    return re.sub(
        r"^( *- )([\w.-]+)=\S+",
        lambda pin: pin[0] if pin[2] in KEPT else pin[1] + pin[2],
        spec,
        flags=re.M,
    )


if __name__ == "__main__":
    spec = Path(__file__).resolve().parents[1] / "environment.yml"
    print(loosened(spec.read_text(encoding="utf-8")), end="")
