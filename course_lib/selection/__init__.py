"""Which terms are worth keeping? (chapter 13)"""

from course_lib.selection.scores import (
    average_pmi,
    chi_square,
    chi_square_p_values,
    gini_index,
    maximum_pmi,
    mutual_information,
    pointwise_mutual_information,
)
from course_lib.selection.select_terms import SelectTerms

__all__ = [
    "SelectTerms",
    "average_pmi",
    "chi_square",
    "chi_square_p_values",
    "gini_index",
    "maximum_pmi",
    "mutual_information",
    "pointwise_mutual_information",
]
