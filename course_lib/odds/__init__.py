"""Logistic regression as a statistician uses it: formulas, odds ratios and tests."""

from course_lib.models import SeparationWarning
from course_lib.odds.fit import DesignWarning, LogitFit, fit_logit

__all__ = ["DesignWarning", "LogitFit", "SeparationWarning", "fit_logit"]
