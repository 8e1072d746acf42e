- question: >-
    A corpus of learner essays is marked for four kinds of error. An essay may show any
    of them, or none. What kind of task is it to predict the marks?
  options:
    - text: Binary, since each error is either there or not.
      why: Each error alone makes a binary task, but an essay needs four such answers.
    - text: Multi-label, since the kinds can occur together.
      right: true
      why: The answer for one essay is a set of labels, and the set may be empty.
    - text: Multiclass, since there are more than two kinds.
      why: In a multiclass task each essay would have exactly one of the labels.
- question: Which of these is a hyper-parameter?
  options:
    - text: The score that the classifier gives to the word *dull*.
      why: Training works that out from the examples, so it is a parameter.
    - text: The number of words that the classifier may use.
      right: true
      why: >-
        You set it before training, and choose among its values on the validation set.
    - text: The number of times that *dull* occurs in a review.
      why: That describes a document, so it is a feature.
    - text: The accuracy on the validation set.
      why: That is a measurement, by which hyper-parameters are chosen.
- question: >-
    Classifier A scores 99% on the training set and 84% on a large validation set.
    Classifier B scores 80% and 79%. Which should you use?
  options:
    - text: B, because A has overfitted.
      why: >-
        A has learnt many accidents, and even so it labels more new documents correctly.
    - text: A, because its training score is higher.
      why: The choice is right but the reason is not. A look-up table would score 100%.
    - text: Whichever does better on the holdout set.
      why: >-
        Then the holdout has made a choice, and can no longer give a fair final score.
    - text: A, because its validation score is higher.
      right: true
      why: That score estimates what you care about. The size of the gap does not.
- question: >-
    You read the holdout documents that your classifier got wrong, add a feature to deal
    with them, and retrain on the training set alone. What of the new holdout score?
  options:
    - text: It is fair, since no holdout document was passed to `fit`.
      why: The holdout reached the classifier through you.
    - text: It is likely to be too low, since the feature was designed for hard cases.
      why: Those hard cases are in the holdout, so that is where the feature helps most.
    - text: It is likely to be too high, since those documents shaped the classifier.
      right: true
      why: >-
        The feature was made to suit these very documents. Read validation errors
        instead.
- question: >-
    A classifier finds sarcasm in forum posts with 91% accuracy on a properly sealed
    holdout. What do you most need to know before you are impressed?
  options:
    - text: What share of the posts are sarcastic.
      right: true
      why: If it is 5%, always answering "not sarcastic" scores 95%.
    - text: Its accuracy on the training set.
      why: Whatever that is, the holdout score is the one that speaks for new posts.
    - text: How many parameters it has.
      why: >-
        Many parameters allow overfitting, but a sealed holdout has already allowed for
        it.
    - text: How many candidates were tried on the validation set.
      why: >-
        That inflates the winner's validation score, and leaves the holdout score fair.
- question: What does setting a holdout aside do for you?
  options:
    - text: It gives a score that leans neither high nor low.
      right: true
      why: That holds for new documents from the same source, if you score only once.
    - text: It stops the classifier from overfitting.
      why: The classifier learns the accidents of its training set all the same.
    - text: It tells you exactly how accurate the classifier will be.
      why: It is one sample, and another would give a somewhat different score.
    - text: It shows which hyper-parameters are best.
      why: That is the job of the validation set.
