- question: >-
    A node holds texts in four languages, equally many of each. What are its Gini
    impurity and its entropy?
  options:
    - text: 0.25 and 2 bits
      why: >-
        0.25 is the chance that two texts drawn are alike. Impurity is that they differ.
    - text: 0.5 and 1 bit
      why: Those are the highest values for two classes. With four, both can go higher.
    - text: 0.75 and 2 bits
      right: true
      why: $G = 1 - 4 \cdot \frac{1}{16}$, and $H = \log_2 4$.
    - text: 1 and 4 bits
      why: >-
        Two draws can always match, so $G$ never reaches 1. And two yes-or-no questions
        are enough to pick one language of four.
- question: >-
    A sentence is positive if it has exactly one of *not* and *bad*. All four
    combinations are equally common. What does a tree find at its root?
  options:
    - text: Each word removes half of the impurity.
      why: >-
        The credit is not shared out. The second question gets it all, the first none.
    - text: Neither word lowers the impurity.
      right: true
      why: >-
        Either question leaves both branches evenly mixed. Two levels would be perfect,
        but a greedy search sees no reason to prefer these words to any others.
    - text: The pair of words is the best question.
      why: A node asks about one feature, and does not look ahead to the next question.
- question: >-
    Each tree of a forest gets 1,000 draws from 1,000 documents. About how many
    different documents does it see?
  options:
    - text: "32"
      why: The square root is for the features offered at a node, not for documents.
    - text: "370"
      why: That many are missed, and are out of bag for this tree.
    - text: 1,000
      why: The draws are with replacement, so many documents come twice or more.
    - text: "630"
      right: true
      why: Each is missed with a probability close to $1/e = 0.37$.
- question: Why does a random forest hide most of the features from each node?
  options:
    - text: To make each tree more accurate, by keeping noisy words from it.
      why: Good words are hidden as often as bad ones, and each tree gets worse.
    - text: To stop the trees from memorising their training documents.
      why: They still grow until their leaves are pure. They just take longer paths.
    - text: To make the trees less alike, so that more of their errors cancel out.
      right: true
      why: Averaging cannot remove the errors that the trees share.
    - text: To leave some features out of bag for validation.
      why: It is documents that are out of bag, thanks to the bootstrap.
- question: >-
    Three trees give "spam" the probabilities 0.4, 0.4 and 1. What does the chapter's
    forest answer?
  options:
    - text: Ham, by two votes to one.
      why: The original forest counts votes. Ours, like scikit-learn's, averages.
    - text: Spam, with probability 1, since the surest tree decides.
      why: Every tree counts equally, however sure it is.
    - text: Spam, with probability 0.6.
      right: true
      why: That is the mean. It can differ from a vote only when some leaves are mixed.
- question: >-
    A forest scores 100% on its training set, 91% out of bag and 91% on a validation
    set. What would going from 200 trees to 2,000 probably do?
  options:
    - text: Lower the validation score, as the forest overfits further.
      why: More trees only steady the average. They do not fit the training set harder.
    - text: Very little, except take ten times as long.
      right: true
      why: The part of the variance that more trees can remove is nearly gone already.
    - text: Close most of the gap between 91% and 100%.
      why: What remains is error that the trees share, and no number of them removes it.
