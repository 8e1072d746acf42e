- question: For a fixed document $d$, which of these must add up to 1 over the classes?
  options:
    - text: $P(d \mid c)$
      why: Likelihoods add up to 1 over all documents, within one class.
    - text: $P(c \mid d)$
      right: true
      why: >-
        The document has exactly one class, and the posterior shares out the certainty.
    - text: $P(c, d)$
      why: These add up to $P(d)$, which for a real text is tiny.
    - text: $P(c)\,P(c \mid d)$
      why: The posterior already contains the prior. This counts it twice.
- question: What makes a classifier generative?
  options:
    - text: It gives a probability for each class, and not only a label.
      why: So does logistic regression, which is discriminative.
    - text: It treats the words of a document as independent of each other.
      why: Naive Bayes does so within a class, but a trigram model is generative too.
    - text: It models the probability of the text as well as the label.
      right: true
      why: It learns $P(c, d)$, so it could invent labelled documents.
    - text: It can be trained without any labelled documents.
      why: >-
        The chapter's model needed to be told the language of every training paragraph.
- question: >-
    Your identifier has one n-gram model for each of twelve languages, and equal priors.
    You add a thirteenth, written with the same characters. What must be counted?
  options:
    - text: All thirteen languages afresh, since each model depends on its rivals.
      why: >-
        That is so of a discriminative model, which learns what tells the classes apart.
    - text: The n-grams of the new language, since the old models stand as they are.
      right: true
      why: >-
        Each $P(d \mid c)$ is learnt from its own class. They meet only in Bayes' rule.
    - text: The n-grams of the new language and of its closest relatives.
      why: >-
        The relatives' posteriors will change, but their counts and likelihoods will
        not.
- question: >-
    Two histories have each been seen 20 times. One was always followed by the same
    letter, and the other by ten different letters. Where does Witten–Bell smoothing
    lean more on the shorter history?
  options:
    - text: After the first, since more letters are still unseen there.
      why: >-
        Twenty times the same letter suggests a rule, like *u* after *q*. Here $k$ is 1.
    - text: After the second, since it has had more kinds of follower.
      right: true
      why: It gives the shorter history $10/30$ of the say, against $1/21$.
    - text: Equally after both, since the counts are equal.
      why: The weight $k$ is the number of different followers, which is not equal.
    - text: After neither, since both histories have been seen.
      why: The shorter history is always mixed in. Otherwise a new follower would get 0.
- question: >-
    A language identifier gives Swedish a posterior of 0.999. What has it told you about
    the text?
  options:
    - text: It is typical Swedish.
      why: That is a claim about $P(d \mid c)$, which may be very low in every class.
    - text: It is very unlikely to be in a language that the model lacks.
      why: The posterior is shared among the known classes, as if there were no others.
    - text: Swedish beats the model's other languages.
      right: true
      why: A posterior is a comparison. The best of twelve poor fits can win by a mile.
- question: >-
    With 100 labelled documents, naive Bayes beats logistic regression on your task. You
    are about to label 10,000 more. What should you expect?
  options:
    - text: Either may win, since the two gain from new data at different rates.
      right: true
      why: >-
        In the chapter the curves crossed on full reviews, and not on single sentences.
    - text: Naive Bayes will keep its lead, since both get the same new data.
      why: >-
        They gain from data at different rates, and their learning curves often cross.
    - text: Logistic regression will win, since discriminative models are more accurate.
      why: The argument is about unlimited data. It does not say that 10,000 is enough.
    - text: They will end up equal, since both add one weight for each word.
      why: >-
        They choose the weights by different targets, and can have different ceilings.
