- question: Which of these has most to gain from bagging?
  options:
    - text: Naive Bayes, because its independence assumption is false.
      why: Every copy makes the same assumption, so that error is not averaged away.
    - text: A full-grown tree, because it is unstable.
      right: true
      why: Bagging removes the error that comes from the accidents of one sample.
    - text: A stump, because it is the weakest.
      why: >-
        Most samples give much the same stump. Strengthening the weak is boosting's job.
    - text: The majority baseline, because it has most room to improve.
      why: Its copies nearly always agree, and none of them reads the document.
- question: In AdaBoost, what does one member hand on to the next?
  options:
    - text: New weights for the documents.
      right: true
      why: They are set so that the last member is no better than a coin.
    - text: Its predictions, as an extra feature.
      why: >-
        Outputs become features in stacking. Boosted members all see the same features.
    - text: The documents that it got wrong, and only those.
      why: The others stay, and together weigh as much as the wrong ones.
    - text: Its parameters, as a starting point.
      why: Each member is trained afresh.
- question: >-
    In gradient boosting, a document with label 0 now has the probability 0.8 of class
    1. What value is the next tree asked to predict for it?
  options:
    - text: $-0.8$
      right: true
      why: The residual is $y - p$. It is negative because the score should come down.
    - text: $0$
      why: That is the label. Each tree is fitted to what is still wrong.
    - text: $0.2$
      why: That would be the residual if the label were 1.
    - text: $0.16$
      why: That is $p(1 - p)$, the curvature, which comes in when a leaf's step is set.
- question: >-
    You take a soft vote, with equal weights, of a full-grown tree and two logistic
    regressions. The tree says "spam". Both regressions give spam 0.3. Who wins?
  options:
    - text: The tree, since its pure leaf gives probability 1.
      right: true
      why: >-
        The mean is $1.6 / 3 = 0.53$. The tree wins by being certain, which it always
        is, right or wrong.
    - text: The regressions, since they are two against one.
      why: That is the hard vote. A soft vote averages the probabilities.
    - text: Whichever model was more accurate in training.
      why: Voting learns nothing about its members. Its weights are fixed beforehand.
- question: >-
    A stack's combiner is trained on its members' opinions of their own training
    documents. Which member will it trust most?
  options:
    - text: The one that does best on new documents.
      why: It has seen no opinion on a new document. That takes out-of-fold predictions.
    - text: The one that is best at memorising its documents.
      right: true
      why: On these documents a model such as 1-nearest-neighbour looks infallible.
    - text: The one that differs most from the others.
      why: Differing helps only where the others err, and a memoriser seems never to.
- question: >-
    An ensemble has 500 members. Which kind cannot train them all at the same time, on
    500 computers?
  options:
    - text: Bagging
      why: Each member needs only its own bootstrap sample.
    - text: A random forest
      why: The random features are drawn by each tree for itself.
    - text: Soft voting
      why: The members meet only when their probabilities are averaged.
    - text: Boosting
      right: true
      why: Each member's task is set by the errors of those before it.
