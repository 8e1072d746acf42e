"""Answers as plain JSON values, so that they can be stored and compared anywhere."""

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

MAX_ITEMS = 20_000
MAX_CHARACTERS = 2_000

# {"value": …}, {"blank": True}, or {"error": a type's name, "message": …}
Observation = dict[str, Any]


class _Blank(Exception):
    """The answer is, or holds, the `...` of the handout."""


def observe(name: str, expression: str, namespace: dict[str, Any]) -> Observation:
    """Evaluate an expression about the answer called `name`, whatever goes wrong."""
    if namespace.get(name, ...) is ...:
        return {"blank": True}
    try:
        return {"value": _plain(eval(expression, namespace), count())}
    except (_Blank, NotImplementedError):
        return {"blank": True}
    except (Exception, SystemExit) as error:
        message = str(error)[:MAX_CHARACTERS]
        if "ellipsis" in message:
            return {"blank": True}
        return {"error": type(error).__name__, "message": message}


def _plain(value: Any, items: Iterator[int]) -> Any:
    shape = (
        value.shape if sparse.issparse(value) or isinstance(value, np.ndarray) else ()
    )
    if next(items) + math.prod(shape) > MAX_ITEMS:
        raise ValueError(f"an answer can hold at most {MAX_ITEMS:,} values")
    if value is ...:
        raise _Blank
    if sparse.issparse(value):
        value = value.toarray()
    elif isinstance(value, pd.DataFrame):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value.strip()[:MAX_CHARACTERS]
    if isinstance(value, numbers.Real | Decimal):
        # Ten digits are the same on every machine; the last few are not.
        whole = isinstance(value, int) and abs(value) < 2**53
        return value if whole else float(f"{float(value):.10g}")
    if isinstance(value, Mapping | pd.Series):
        pairs = [[_plain(k, items), _plain(v, items)] for k, v in value.items()]
        return {"series" if isinstance(value, pd.Series) else "mapping": pairs}
    if isinstance(value, Set):
        return {"set": sorted((_plain(item, items) for item in value), key=repr)}
    if isinstance(value, Iterable):
        return [_plain(item, items) for item in value]
    raise TypeError(f"the answer is a {type(value).__name__}, which cannot be compared")


def _like(got: Any, expected: Any) -> Any:
    """Forgive a container that is not the one expected, where the meaning is clear."""
    if isinstance(got, dict) and isinstance(expected, list) and "series" in got:
        return [value for _, value in got["series"]]
    if isinstance(got, list) and isinstance(expected, dict) and "set" in expected:
        return {"set": got}
    while (
        isinstance(got, list)
        and len(got) == 1
        and not isinstance(expected, list | dict)
    ):
        got = got[0]
    return got


def _in_order(container: dict[str, list[Any]]) -> list[Any]:
    (items,) = container.values()
    return sorted(items, key=repr if "set" in container else lambda pair: repr(pair[0]))


def same(got: Any, expected: Any, tolerance: float) -> bool:
    """Whether two plain values agree, every number to within `tolerance`."""
    got = _like(got, expected)
    if isinstance(expected, dict):
        alike = isinstance(got, dict) and ("set" in got) == ("set" in expected)
        return alike and same(_in_order(got), _in_order(expected), tolerance)
    if isinstance(expected, list):
        if not isinstance(got, list) or len(got) != len(expected):
            return False
        return all(same(g, e, tolerance) for g, e in zip(got, expected, strict=True))
    if isinstance(expected, int | float) and isinstance(got, int | float):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-9, abs_tol=tolerance)
    return bool(got == expected)


def form(value: Any) -> str:
    """What sort of thing a plain value is, in words that give none of it away."""
    if isinstance(value, dict):
        return "a set" if "set" in value else "a dictionary"
    if isinstance(value, list):
        return "a list or array"
    if isinstance(value, int | float):
        return "True or False" if isinstance(value, bool) else "a number"
    return "None" if value is None else "a string"


def fits(got: Any, wanted: str) -> bool:
    """Whether `got` could be compared with a value whose form is `wanted`."""
    examples = [{"set": []}, {"mapping": []}, [], True, 0, None, ""]
    example = next(example for example in examples if form(example) == wanted)
    return form(_like(got, example)) == wanted


def shown(value: Any) -> str:
    """A plain value much as Python would print it, cut short if it is long."""
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, list):
        text = f"[{', '.join(map(shown, value))}]"
    elif isinstance(value, dict) and "set" in value:
        text = f"{{{', '.join(map(shown, value['set']))}}}" if value["set"] else "set()"
    elif isinstance(value, dict):
        text = (
            f"{{{', '.join(f'{shown(k)}: {shown(v)}' for k, v in _in_order(value))}}}"
        )
    else:
        text = repr(value)
    return text if len(text) <= 200 else f"{text[:200]}…"
