"""How good is a classifier, and how sure can we be? (chapters 3 and 15)"""

from course_lib.evaluation.cross_validation import (
    cross_predict,
    fold_scores,
    pooled_scores,
)
from course_lib.evaluation.folds import FoldWarning, find_duplicates, make_folds
from course_lib.evaluation.intervals import (
    Interval,
    accuracy_interval,
    bootstrap_interval,
    wilson_interval,
)
from course_lib.evaluation.paired_tests import (
    Comparison,
    corrected_t_test,
    mcnemar_test,
    paired_bootstrap,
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
from course_lib.evaluation.subtraction import leave_one_out, search_smoothing

__all__ = [
    "Comparison",
    "FoldWarning",
    "Interval",
    "UndefinedScoreWarning",
    "accuracy",
    "accuracy_interval",
    "average_precision",
    "bootstrap_interval",
    "class_report",
    "confusion_matrix",
    "corrected_t_test",
    "cross_predict",
    "f_score",
    "find_duplicates",
    "fold_scores",
    "leave_one_out",
    "make_folds",
    "mcnemar_test",
    "outcome_counts",
    "paired_bootstrap",
    "pooled_scores",
    "precision",
    "precision_at_k",
    "precision_recall_curve",
    "recall",
    "reliability_table",
    "roc_auc",
    "roc_curve",
    "search_smoothing",
    "wilson_interval",
]
