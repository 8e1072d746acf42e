- question: >-
    A misprint occurs in just one of 5,000 documents, which belongs to the rarest class.
    Without smoothing or a floor, which score ranks it as high as any term can be?
  options:
    - text: Maximum PMI
      right: true
      why: $P(c \mid t)$ is 1, as it would be for a perfect clue seen a hundred times.
    - text: Expected mutual information
      why: It weights each cell by its probability, and this term is almost never there.
    - text: The information gain of a tree's first question
      why: >-
        That is expected MI under another name. Splitting off one document gains little.
    - text: Pearson's $\chi^2$
      why: >-
        A term that is in all of that class's documents, and no others, scores far more.
- question: >-
    Nine messages in ten are ham, and the rest spam. A word is in half of each. What is
    its plain Gini index?
  options:
    - text: "0.82"
      right: true
      why: >-
        The word mirrors the priors, so it gets $0.9^2 + 0.1^2$, though it is useless.
    - text: "0.5"
      why: That is its normalised index. The plain one squares $P(c \mid t)$.
    - text: "0.18"
      why: That is the Gini impurity of a tree's node, one minus the index.
    - text: "0"
      why: Its MI and $\chi^2$ are 0. With two classes the index is never below 0.5.
- question: The PMI of *shall* with the class "chat" is $-2$ bits. What does that mean?
  options:
    - text: Seeing *shall* halves the probability of chat.
      why: That would be $-1$ bit. Each further bit halves it again.
    - text: Seeing *shall* cuts the probability of chat to a quarter of its prior.
      right: true
      why: $P(c \mid t) / P(c) = 2^{-2}$.
    - text: The word is worse than useless, and should be dropped.
      why: Evidence against a class is evidence. A useless word has a PMI of 0.
    - text: A quarter of the documents with *shall* are chat.
      why: PMI compares that share with the prior. It does not give the share itself.
- question: >-
    *Shares* has a very high $\chi^2$ for the class "sport". What do you know about the
    word?
  options:
    - text: It is typical of sport.
      why: The differences are squared, so a word that sport avoids scores high too.
    - text: It will add much to the terms that you have already chosen.
      why: Each term is scored alone. It may only repeat what *stock* says.
    - text: Its rate in sport differs from its rate elsewhere.
      right: true
      why: To learn in which direction, look at the sign of the PMI.
- question: >-
    You rank terms by their PMI averaged over the classes, with the priors $P(c)$ as
    weights, and keep the highest. Which do you get?
  options:
    - text: The same terms as by expected mutual information.
      why: MI weights each cell by its joint probability, and includes the absences.
    - text: The terms most typical of the largest class.
      why: >-
        They have very negative PMIs with the other classes, which outweigh their small
        positive one.
    - text: The terms that say least about the class.
      right: true
      why: This average is at most 0, and reaches 0 when term and class are independent.
- question: >-
    You choose 500 terms by $\chi^2$ on the whole training set, and then cross-validate
    a classifier on those columns. The test set is untouched. Is the cross-validated
    score honest?
  options:
    - text: No, it is too high, since every fold helped to pick the terms.
      right: true
      why: The terms were chosen partly for agreeing with the held-out labels.
    - text: Yes, since the test set played no part in the choice.
      why: That keeps the test score honest. But each held-out fold did play a part.
    - text: Yes, since the classifier is trained afresh in every fold.
      why: The selection is training too, and it was not done afresh.
    - text: No, it is too low, since terms have been thrown away.
      why: Any such loss is real, and belongs in the score. The bias is upwards.
