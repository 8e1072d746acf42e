- question: Which of these is a multi-label task?
  options:
    - text: Saying which of 200 languages a monolingual page is in.
      why: There are many classes, but one label for each page. That is multiclass.
    - text: Giving a review from one to five stars.
      why: The classes have an order, but each review still gets exactly one.
    - text: Saying whether a message mixes two or more languages.
      why: The answer is yes or no, so the task is binary.
    - text: Saying which languages a code-switched message uses.
      right: true
      why: The answer is a set, and one language's being there does not exclude another.
- question: >-
    Three one-vs-rest SVMs score a text $-0.2$ for law, $-0.7$ for medicine and $-1.1$
    for sport. With the default thresholds, what are the multiclass and the multi-label
    answer?
  options:
    - text: Law, and law.
      why: >-
        The multi-label rule takes only scores above 0, unless you ask for at least one.
    - text: Nothing, and nothing.
      why: The multiclass rule takes the highest score, whatever its sign.
    - text: Sport, and nothing.
      why: Sport is farthest from its boundary, but on the side that says no.
    - text: Law, and nothing.
      right: true
      why: Law has the highest score, and no score passes its threshold.
- question: >-
    One-vs-rest logistic regressions give a story 0.9 for wheat and 0.8 for grain. What
    should you make of the total of 1.7?
  options:
    - text: The probabilities should be divided by 1.7.
      why: That would make the topics compete, and push grain below a half.
    - text: Nothing is wrong, since the two labels do not exclude each other.
      right: true
      why: >-
        Each answers its own yes-or-no question. The total is the number of these labels
        that the story is expected to have.
    - text: The classifiers are overconfident, and need a stronger penalty.
      why: They may be perfectly calibrated. Most stories about wheat have both labels.
- question: >-
    A corpus has 50 equally common topics, and each document has exactly one. What does
    each one-vs-rest classifier train on?
  options:
    - text: Equal numbers of positives and negatives.
      why: The topics are balanced against each other, but not against all the rest.
    - text: One positive for every 49 negatives.
      right: true
      why: So saying no is nearly always right, and the classifier tends to be timid.
    - text: A fiftieth of the documents.
      why: Those are its positives. It uses all the others too, as negatives.
- question: >-
    On a corpus with ninety topics, a change raises macro $F_1$ from 0.45 to 0.60, while
    micro $F_1$ stays at 0.86. What has most probably happened?
  options:
    - text: The largest topics are found more often.
      why: They dominate the micro average, which would have moved.
    - text: Many small topics are found more often.
      right: true
      why: Each counts fully in the macro average, and adds few decisions to the micro.
    - text: One very rare topic is now found perfectly.
      why: One topic can move the macro average by at most $1/90$.
    - text: There are more true negatives.
      why: They are in neither average. Only hits, false alarms and misses count.
- question: On which scores should each topic's threshold be chosen?
  options:
    - text: Out-of-fold scores for the training documents.
      right: true
      why: They behave like the scores of new documents, and leave the test set alone.
    - text: The final model's scores for its own training documents.
      why: It has pushed those clear of the boundary, so they show no need to move it.
    - text: The test scores, since a threshold is not a weight.
      why: >-
        Whatever is fitted to labels is training. Ninety thresholds can fit much luck.
