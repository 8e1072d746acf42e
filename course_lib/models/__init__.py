"""The classifiers that the book derives. Each is a scikit-learn estimator."""

from course_lib.models.adaboost import AdaBoost
from course_lib.models.bagging import Bagging, RandomForest
from course_lib.models.bayes_rule import ZeroProbabilityError
from course_lib.models.gaussian_bayes import GaussianNB
from course_lib.models.gradient_boosting import GradientBoosting
from course_lib.models.kernel_svm import KernelSVM
from course_lib.models.linear_svm import LinearSVM
from course_lib.models.logistic import LogisticRegression, SeparationWarning
from course_lib.models.maxent import Maxent
from course_lib.models.naive_bayes import BernoulliNB, ComplementNB, MultinomialNB
from course_lib.models.nbsvm import NBSVM
from course_lib.models.neighbors import KNearestNeighbors, TieWarning
from course_lib.models.neural_network import NeuralNetwork
from course_lib.models.ngram import NgramClassifier
from course_lib.models.one_vs_rest import OneVsRest
from course_lib.models.perceptron import Perceptron
from course_lib.models.rocchio import Rocchio
from course_lib.models.streaming import fit_stream
from course_lib.models.tree import DecisionTree
from course_lib.models.voting import Stacking, Voting

__all__ = [
    "NBSVM",
    "AdaBoost",
    "Bagging",
    "BernoulliNB",
    "ComplementNB",
    "DecisionTree",
    "GaussianNB",
    "GradientBoosting",
    "KNearestNeighbors",
    "KernelSVM",
    "LinearSVM",
    "LogisticRegression",
    "Maxent",
    "MultinomialNB",
    "NeuralNetwork",
    "NgramClassifier",
    "OneVsRest",
    "Perceptron",
    "RandomForest",
    "Rocchio",
    "SeparationWarning",
    "Stacking",
    "TieWarning",
    "Voting",
    "ZeroProbabilityError",
    "fit_stream",
]
