"""What the book's pages use to set themselves up and to keep their prose true."""

import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_lib.plots import STYLE
from course_lib.plots.fonts import font_families


def start() -> None:
    """Give a notebook the book's figure style and narrow, rounded tables."""
    plt.rcParams.update(STYLE)
    plt.rcParams["font.family"] = list(font_families())
    np.set_printoptions(precision=3, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3, "display.max_colwidth", 220)
    # pandas would otherwise let MathJax read a text's dollar signs as mathematics.
    pd.set_option("display.html.use_mathjax", False)


def quote(style: str = "", /, **values: object) -> None:
    """Hand computed values to the page's prose, each formatted with `style`.

    After ``quote(".1%", score=0.815)``, the role ``{glue:text}`score``` reads 81.5%.
    """
    from IPython.display import display

    for name, value in values.items():
        text = format(value, style)
        if not isinstance(value, str):
            text = text.replace("-", "−")
        # The record that myst_nb.glue writes; importing that would load all of Sphinx.
        # It is read back as a Python literal, so unquoted, 8,127 would become a tuple.
        prefix = "application/papermill.record/"
        metadata = {"scrapbook": {"name": name, "mime_prefix": prefix}}
        display({f"{prefix}text/plain": repr(text)}, metadata=metadata, raw=True)


def claim(statement: str, holds: object) -> None:
    """Check a statement that the prose makes about a result.

    A false one warns. That fails the book's build, but does not stop a student who has
    changed a cell on purpose.
    """
    if not holds:
        warnings.warn(
            f"The text says that {statement}, which is not so in this run.",
            stacklevel=2,
        )
