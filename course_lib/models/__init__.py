"""The classifiers that the book derives. Each is a scikit-learn estimator."""

from course_lib.models.bayes_rule import ZeroProbabilityError
from course_lib.models.gaussian_bayes import GaussianNB
from course_lib.models.logistic import LogisticRegression, SeparationWarning
from course_lib.models.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from course_lib.models.ngram import NgramClassifier

__all__ = [
    "BernoulliNB",
    "ComplementNB",
    "GaussianNB",
    "LogisticRegression",
    "MultinomialNB",
    "NgramClassifier",
    "SeparationWarning",
    "ZeroProbabilityError",
]
