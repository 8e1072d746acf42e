"""Reading an R formula into its outcome and terms. formulaic does the parsing."""

import re
from dataclasses import dataclass

from formulaic import Formula, SimpleFormula
from formulaic.errors import FormulaicError
from formulaic.parser import DefaultFormulaParser
from formulaic.parser.types import Factor

from course_lib.odds.expressions import outside_quotes, r_spelling

# Crossing n variables gives 2ⁿ − 1 terms.
MAX_CROSSED = 8


@dataclass(frozen=True)
class Variable:
    """A column, or an expression of columns."""

    source: str
    is_column: bool

    @property
    def name(self) -> str:
        if not self.is_column:
            return r_spelling(self.source)
        plain = re.fullmatch(r"(?![\d_])[\w.]+", self.source)
        return self.source if plain else f"`{self.source}`"


Term = tuple[Variable, ...]


def term_name(term: Term) -> str:
    return ":".join(variable.name for variable in term) or "(Intercept)"


def parse(formula: str, columns: list[str]) -> tuple[Variable, list[Term]]:
    """The outcome, and the terms in R's order. The intercept is the empty term.

    `columns` are those that a dot stands for.
    """
    if not isinstance(formula, str):
        raise TypeError(
            "The formula comes first, as a string: fit_logit('y ~ x', data)."
        )
    unreadable = f"Cannot read the formula {formula!r}"
    if any(part.count("*") >= MAX_CROSSED for part in formula.split("+")):
        raise ValueError(
            f"{unreadable}: at most {MAX_CROSSED} variables can be crossed."
        )
    if re.search(r"\([^()]*\|", formula):
        raise ValueError(f"{unreadable}: random effects and | are not supported.")
    # R's ^ is a power; Python's would be an exclusive or.
    source = outside_quotes(formula, lambda part: part.replace("^", "**"))
    context = {"__formulaic_variables_available__": columns}
    try:
        parsed = Formula.from_spec(source, context=context)
        tokens = DefaultFormulaParser().get_tokens(source, context=context)
        mentioned = [token.token for token in tokens] + columns
    except (FormulaicError, SyntaxError) as error:
        cause = str(error).split("\n")[0].rstrip(".")
        raise ValueError(f"{unreadable}: {cause}.") from error
    left, right = getattr(parsed, "lhs", None), getattr(parsed, "rhs", None)
    if not (isinstance(left, SimpleFormula) and isinstance(right, SimpleFormula)):
        raise ValueError(f"{unreadable}: write it as outcome ~ predictors.")
    if len(left) != 1 or len(left[0].factors) != 1:
        raise ValueError(f"{unreadable}: exactly one outcome must stand before the ~.")
    if not right or formula.rstrip().endswith("~"):
        raise ValueError(f"{unreadable}: it has no terms.")

    def variable(factor: Factor) -> Variable:
        if factor.eval_method is Factor.EvalMethod.LITERAL:
            raise ValueError(
                f"{unreadable}: put arithmetic inside I(), as in I(2 * x)."
            )
        return Variable(factor.expr, factor.eval_method is Factor.EvalMethod.LOOKUP)

    terms = []
    for term in right:
        # R names an interaction in the order that the formula first mentions its parts.
        factors = [factor for factor in term.factors if factor.expr != "1"]
        factors.sort(key=lambda factor: mentioned.index(factor.expr))
        terms.append(tuple(map(variable, factors)))
    outcome = variable(left[0].factors[0])
    if any(outcome in term for term in terms):
        raise ValueError(f"{unreadable}: {outcome.name} stands on both sides.")
    return outcome, terms
