"""One n-gram language model for each class, joined by Bayes' rule (chapter 4)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array, Label, Tokenizer, Vector
from course_lib._wording import check_choice, suggestion
from course_lib.models._base import (
    check_count,
    check_number,
    declared_classes,
    one_hot,
    texts_and_labels,
)
from course_lib.models.bayes_rule import BayesRuleMixin
from course_lib.text import characters, normalize, tokenize
from course_lib.text._validation import TextEstimator, each_text

# None stands for the positions before the start of a text.
History = tuple[str | None, ...]


def with_histories(tokens: list[str], n: int) -> Iterator[tuple[History, str]]:
    """Pair each token with the n − 1 tokens before it."""
    padded = (None,) * (n - 1) + tuple(tokens)
    return ((padded[at : at + n - 1], token) for at, token in enumerate(tokens))


class LanguageModel:
    """Counts of what follows each history, and the probabilities that they give."""

    def __init__(self, alpha: float, vocabulary: set[str]) -> None:
        self.alpha = alpha
        self.vocabulary = vocabulary
        self.followers: dict[History, Counter[str]] = defaultdict(Counter)
        self.total: Counter[History] = Counter()

    def count(self, history: History, token: str, times: int) -> None:
        """Record the token after the history, and after each shorter ending of it."""
        for start in range(len(history) + 1):
            self.followers[history[start:]][token] += times
            self.total[history[start:]] += times

    def probability(self, history: History, token: str) -> float:
        """P(token | history), leaning on the next shorter history (Witten–Bell)."""
        if history:
            shorter = self.probability(history[1:], token)
            if history not in self.followers:
                return shorter
            weight: float = len(self.followers[history])
        else:
            shorter = 1 / len(self.vocabulary)
            weight = self.alpha * len(self.vocabulary)
        seen = self.followers[history].get(token, 0)
        return (seen + weight * shorter) / (self.total[history] + weight)


class NgramClassifier(BayesRuleMixin, ClassifierMixin, TextEstimator):
    """Classify raw texts by which class's language model finds them most probable.

    Tokens that no class has seen are not scored, and neither is a text's length. With
    ``n=1`` the model is therefore `MultinomialNB` (chapter 4).

    Args:
        n: Each token depends on the n − 1 before it.
        analyzer: The tokens: ``"char"`` or ``"word"``.
        alpha: The count added to each token at the unigram level; above 0.
        tokenizer: For words, a function to use instead of `tokenize`.
        lowercase: Lower the case first.
        fit_prior: Estimate the priors from the class sizes; otherwise they are equal.
    """

    def __init__(
        self,
        n: int = 3,
        *,
        analyzer: str = "char",
        alpha: float = 1.0,
        tokenizer: Tokenizer | None = None,
        lowercase: bool = True,
        fit_prior: bool = True,
    ) -> None:
        self.n = n
        self.analyzer = analyzer
        self.alpha = alpha
        self.tokenizer = tokenizer
        self.lowercase = lowercase
        self.fit_prior = fit_prior

    def fit(self, X: Iterable[str], y: Vector) -> Self:
        """Learn from the texts `X` and their labels `y`, forgetting earlier ones."""
        texts, y = self._training_data(X, y)
        self._start(np.unique(y))
        return self._learn(texts, y)

    def partial_fit(
        self, X: Iterable[str], y: Vector, classes: Vector | None = None
    ) -> Self:
        """Add a batch to the counts. The first call must list all the `classes`."""
        texts, y = self._training_data(X, y)
        classes = declared_classes(self, classes)
        if not hasattr(self, "classes_"):
            self._start(classes)
        return self._learn(texts, y)

    def predict_joint_log_proba(self, X: Iterable[str]) -> Array:
        """ln P(c) + ln P(d | c), texts × classes."""
        check_is_fitted(self)
        sums = [self._score_tokens(text)[1].sum(axis=0) for text in each_text(X)]
        return self.class_log_prior_ + np.reshape(sums, (-1, len(self.classes_)))

    def token_log_probabilities(self, text: str) -> pd.DataFrame:
        """ln P(token | history, class): a row for each scored token of `text`."""
        check_is_fitted(self)
        tokens, scores = self._score_tokens(text)
        return pd.DataFrame(scores, pd.Index(tokens, name="token"), self.classes_)

    def generate(
        self, label: Label, length: int = 60, random_state: int | None = None
    ) -> str:
        """Draw a text of `length` tokens from the language model of one class."""
        check_is_fitted(self)
        if label not in self.classes_.tolist():
            raise ValueError(
                f"{label!r} is not a class. {suggestion(label, self.classes_)}"
            )
        model = self.language_models_[self.classes_.tolist().index(label)]
        random, vocabulary = check_random_state(random_state), sorted(self.vocabulary_)
        history: History = (None,) * (self.n - 1)
        tokens = []
        for _ in range(length):
            chances = [model.probability(history, token) for token in vocabulary]
            tokens.append(vocabulary[random.choice(len(vocabulary), p=chances)])
            history = (*history, tokens[-1])[1:]
        return ("" if self.analyzer == "char" else " ").join(tokens)

    def _start(self, classes: Array) -> None:
        self.classes_, self.class_count_ = classes, np.zeros(len(classes))
        self.vocabulary_: set[str] = set()
        self.language_models_ = [
            LanguageModel(self.alpha, self.vocabulary_) for _ in classes
        ]

    def _learn(self, texts: list[str], y: Array) -> Self:
        Y = one_hot(y, self.classes_)
        for model, members in zip(self.language_models_, Y.T, strict=True):
            tally: Counter[tuple[History, str]] = Counter()
            for row in np.flatnonzero(members):
                tally.update(with_histories(self._tokens(texts[row]), self.n))
            for (history, token), times in tally.items():
                model.count(history, token, times)
                self.vocabulary_.add(token)
        if not self.vocabulary_:
            raise ValueError("The vocabulary is empty: no text has any token.")
        self.class_count_ += Y.sum(axis=0)
        sizes = self.class_count_ if self.fit_prior else np.ones(len(self.classes_))
        with np.errstate(divide="ignore"):
            self.class_log_prior_ = np.log(sizes / sizes.sum())
        return self

    def _score_tokens(self, text: str) -> tuple[list[str], Array]:
        pairs = with_histories(self._tokens(text), self.n)
        known = [pair for pair in pairs if pair[1] in self.vocabulary_]
        scores = [
            [math.log(model.probability(*pair)) for model in self.language_models_]
            for pair in known
        ]
        return [token for _, token in known], np.reshape(
            scores, (-1, len(self.classes_))
        )

    def _tokens(self, text: str) -> list[str]:
        text = normalize(text, lowercase=self.lowercase)
        if self.analyzer == "char":
            return characters(" ".join(text.split()))
        if self.tokenizer:
            return list(self.tokenizer(text))
        return tokenize(text, lowercase=self.lowercase)

    def _training_data(self, X: Iterable[str], y: Vector) -> tuple[list[str], Array]:
        check_count("n", self.n)
        check_choice("analyzer", self.analyzer, ["char", "word"])
        check_number("alpha", self.alpha)
        if self.tokenizer and self.analyzer != "word":
            raise ValueError("tokenizer applies only to analyzer='word'.")
        return texts_and_labels(X, y)
