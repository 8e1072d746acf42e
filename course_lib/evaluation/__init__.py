"""How good is a classifier, and how sure can we be? (chapter 3)"""

from course_lib.evaluation.intervals import (
    Interval,
    accuracy_interval,
    bootstrap_interval,
    wilson_interval,
)
from course_lib.evaluation.ranking import (
    average_precision,
    precision_at_k,
    precision_recall_curve,
    reliability_table,
    roc_auc,
    roc_curve,
)
from course_lib.evaluation.scores import (
    UndefinedScoreWarning,
    accuracy,
    class_report,
    confusion_matrix,
    f_score,
    outcome_counts,
    precision,
    recall,
)

__all__ = [
    "Interval",
    "UndefinedScoreWarning",
    "accuracy",
    "accuracy_interval",
    "average_precision",
    "bootstrap_interval",
    "class_report",
    "confusion_matrix",
    "f_score",
    "outcome_counts",
    "precision",
    "precision_at_k",
    "precision_recall_curve",
    "recall",
    "reliability_table",
    "roc_auc",
    "roc_curve",
    "wilson_interval",
]
