"""The R expressions that may stand in a formula, such as log(x) or relevel(f, "a").

They are interpreted here, node by node: a formula is never run as Python code.
"""

import ast
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from formulaic.transforms import poly

from course_lib._wording import listing, suggestion

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.float_power,
    ast.USub: np.negative,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
}
_OF_NUMBERS = {
    name: getattr(np, name)
    for name in ("abs", "exp", "log", "log10", "log1p", "log2", "sqrt")
}
_QUOTED = r"""(`[^`]*`|"[^"]*"|'[^']*')"""


def outside_quotes(text: str, change: Callable[[str], str]) -> str:
    parts = re.split(_QUOTED, text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def r_spelling(expression: str) -> str:
    """The expression as R would print it in a term's name."""
    text = re.sub(_QUOTED, lambda m: re.sub(r"^'|'$", '"', m[0]), expression)
    return outside_quotes(
        text,
        lambda part: (
            re.sub(r"(?<=\w)=(?!=)", " = ", part)
            .replace(" ** ", "^")
            .replace(" / ", "/")
        ),
    )


def is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "iuf"


def level_name(level: Any) -> str:
    if isinstance(level, bool | np.bool_):
        return "TRUE" if level else "FALSE"
    return f"{level:.15g}" if isinstance(level, float) else str(level)


def as_factor(values: pd.Series) -> pd.Series:
    """Give the values named levels, in the order that R has in an English locale."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.cat.rename_categories(level_name)
    names = values.map(level_name, na_action="ignore")
    if is_numeric(values):
        levels = sorted(names.dropna().unique(), key=float)
    else:
        levels = sorted(names.dropna().unique(), key=_dictionary_order)
    return names.astype(pd.CategoricalDtype(levels))


def relevel(values: pd.Series, ref: Any) -> pd.Series:
    """Make `ref` the first level, which is the reference."""
    factor, first = as_factor(values), level_name(ref)
    levels = list(factor.cat.categories)
    if first not in levels:
        raise ValueError(
            f"{values.name} has no level {first!r}. {suggestion(first, levels)}"
        )
    return factor.cat.reorder_categories([first, *(x for x in levels if x != first)])


def _dictionary_order(name: str) -> tuple[str, str]:
    decomposed = unicodedata.normalize("NFD", name)
    letters = "".join(c for c in decomposed if not unicodedata.combining(c))
    return letters.casefold(), decomposed.swapcase()


class Evaluator:
    """Evaluates expressions on one table, and notes the columns that they read.

    `state` keeps what scale() and poly() learn, so that new data gets the same scaling.
    """

    def __init__(self, data: pd.DataFrame, state: dict[str, Any], training: bool):
        self.data, self.state, self.training = data, state, training
        self.columns_read: list[str] = []

    def column(self, name: str) -> pd.Series:
        if name not in self.data.columns:
            raise ValueError(
                f"The data has no column {name!r}. {suggestion(name, self.data.columns)}"
            )
        if list(self.data.columns).count(name) > 1:
            raise ValueError(f"The data has more than one column called {name!r}.")
        if name not in self.columns_read:
            self.columns_read.append(name)
        return self.data[name].infer_objects()

    def expression(self, source: str) -> Any:
        python = re.sub(
            _QUOTED,
            lambda m: f"_column({m[0][1:-1]!r})" if m[0][0] == "`" else m[0],
            source,
        )
        try:
            with np.errstate(all="ignore"):
                return self._value(ast.parse(python, mode="eval").body)
        except (TypeError, SyntaxError) as error:
            raise ValueError(
                f"Cannot evaluate {r_spelling(source)}: {error}."
            ) from error

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name("TRUE" | "FALSE" as truth):
                return truth == "TRUE"
            case ast.Name() | ast.Attribute():
                return self.column(ast.unparse(node))
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]):
                equal = self._value(left) == self._value(right)
                return equal == isinstance(op, ast.Eq)
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._number(operand))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if (
                type(op) in _OPERATORS
            ):
                return _OPERATORS[type(op)](self._number(left), self._number(right))
            case ast.Call():
                return self._call(node)
        raise TypeError(f"{ast.unparse(node)} is not something that a formula can hold")

    def _number(self, node: ast.expr) -> Any:
        value = self._value(node)
        if isinstance(value, pd.Series) and value.dtype.kind in "iufb":
            return value.astype(float)
        if not isinstance(value, int | float):
            raise TypeError(f"{ast.unparse(node)} is not numeric")
        return value

    def _call(self, node: ast.Call) -> Any:
        name = ast.unparse(node.func)
        options = {str(k.arg): self._value(k.value) for k in node.keywords}
        match name, node.args:
            case "_column", [quoted]:
                return self.column(self._value(quoted))
            case "I", [x] if not options:
                return self._value(x)
            case "factor" | "as.factor" | "C", [x] if not options:
                return as_factor(self._series(x))
            case "relevel", [x, *rest]:
                # New data need not show the reference level.
                choose = relevel if self.training else lambda x, ref: as_factor(x)
                return choose(self._series(x), *map(self._value, rest), **options)
            case "scale", [x] if not options:
                x = pd.Series(self._number(x))
                mean, sd = self.state.setdefault(ast.unparse(node), (x.mean(), x.std()))
                return (x - mean) / sd
            case "poly", [x, *rest]:
                state = self.state.setdefault(ast.unparse(node), {})
                arguments = self._number(x).to_numpy(), *map(self._value, rest)
                columns = np.asarray(poly(*arguments, **options, _state=state))
                names = range(1, columns.shape[1] + 1)
                return pd.DataFrame(columns, self.data.index, list(map(str, names)))
            case _, [x] if name in _OF_NUMBERS and not options:
                return _OF_NUMBERS[name](self._number(x))
            case "cbind", _:
                raise TypeError(
                    "give each outcome its own row, and name the counts with weights="
                )
        raise TypeError(
            "the functions allowed are poly(x, degree), relevel(x, ref) and, with one "
            f"argument, {listing(['I', 'factor', 'scale', *_OF_NUMBERS], most=20)}"
        )

    def _series(self, node: ast.expr) -> pd.Series:
        value = self._value(node)
        if not isinstance(value, pd.Series):
            raise TypeError(f"{ast.unparse(node)} is not a column")
        return value
