"""Names for the kinds of value that pass between modules."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray
# Documents by features: a NumPy array, a SciPy sparse array or a data frame.
Matrix: TypeAlias = Any
# One value per document: a list, a NumPy array or a pandas series.
Vector: TypeAlias = Any
Label: TypeAlias = Any
Tokenizer: TypeAlias = Callable[[str], list[str]]
