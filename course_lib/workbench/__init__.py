"""From your own file of labelled texts to a tested model and a report (chapter 17)."""

import importlib
from typing import TYPE_CHECKING, Any

from course_lib.workbench.labelling import Labelled, predict
from course_lib.workbench.model import TextClassifier
from course_lib.workbench.model_file import ModelError, load_model

if TYPE_CHECKING:
    from course_lib.workbench.comparison import compare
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

# Loaded on first use: labelling texts needs neither the models nor their compiler.
_FOR_TRAINING = {"compare": "comparison", "Result": "result"}


def __getattr__(name: str) -> Any:
    if name not in _FOR_TRAINING:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_FOR_TRAINING[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
