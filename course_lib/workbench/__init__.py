"""From your own file of labelled texts to a tested model and a report (chapter 17)."""

from course_lib.workbench.comparison import compare
from course_lib.workbench.labelling import Labelled, predict
from course_lib.workbench.model import TextClassifier
from course_lib.workbench.model_file import ModelError, load_model
from course_lib.workbench.result import Result

__all__ = [
    "Labelled",
    "ModelError",
    "Result",
    "TextClassifier",
    "compare",
    "load_model",
    "predict",
]
