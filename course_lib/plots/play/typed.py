"""Naive Bayes weighs the words of a sentence that the reader types."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from course_lib._types import Vector
from course_lib.models import MultinomialNB
from course_lib.plots.charts import bars
from course_lib.plots.play.still import notebook_output
from course_lib.plots.style import plain
from course_lib.text import BagOfWords, tokenize


@dataclass(frozen=True, repr=False)
class Sentence:
    """A two-class naive Bayes model, and a sentence for it to weigh."""

    words: BagOfWords
    bayes: MultinomialNB
    examples: Sequence[str]
    text: str

    def at(self, text: str) -> Self:
        """The same model with another sentence."""
        return replace(self, text=text)

    def still(self) -> Figure:
        """The evidence of each known word, drawn by matplotlib."""
        weights = dict(
            zip(self.words.get_feature_names_out(), self._weights(), strict=True)
        )
        evidence = {"(prior)": self._prior()} | {
            term if count == 1 else f"{term} × {count}": count * weights[term]
            for term, count in Counter(tokenize(self.text)).items()
            if term in weights
        }
        p = self.bayes.predict_proba(self.words.transform([self.text]))[0, 1]
        second = self.bayes.classes_[1]
        figure = Figure(figsize=(5.6, 1.3 + 0.27 * len(evidence)), layout="constrained")
        bars(pd.Series(evidence), xlabel=f"evidence for {second}", ax=figure.subplots())
        figure.suptitle(
            plain(f"“{self.text}”\nP({second}) = {p:.3f}"), fontsize=11, wrap=True
        )
        return figure

    def _weights(self) -> Any:
        return np.diff(self.bayes.feature_log_prob_, axis=0)[0]

    def _prior(self) -> float:
        return float(np.diff(self.bayes.class_log_prior_)[0])

    def __repr__(self) -> str:
        return f"<Sentence {self.text!r}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Terms with the same counts have the same weight, so it is sent only once.
        groups = defaultdict(list)
        counts = self.bayes.feature_count_.T.astype(int).tolist()
        terms = self.words.get_feature_names_out()
        for term, pair, weight in zip(terms, counts, self._weights(), strict=True):
            groups[*pair, round(weight, 6)].append(term)
        data = {
            "kind": "sentence",
            "classes": [str(name) for name in self.bayes.classes_],
            "prior": round(self._prior(), 6),
            "groups": [[*key, " ".join(group)] for key, group in groups.items()],
            "examples": list(self.examples),
            "start": self.text,
        }
        return notebook_output(self.still(), data)


def sentence(
    texts: Sequence[str], labels: Vector, *, examples: Sequence[str]
) -> Sentence:
    """Train on the terms that are in two or more `texts`, and start at the first example."""
    words = BagOfWords(min_df=2)
    bayes = MultinomialNB().fit(words.fit_transform(texts), labels)
    if len(bayes.classes_) != 2:
        raise ValueError(f"labels must have two classes, not {len(bayes.classes_)}.")
    if isinstance(examples, str) or not examples:
        raise ValueError("examples must be a list of one or more sentences.")
    return Sentence(words, bayes, examples, examples[0])
