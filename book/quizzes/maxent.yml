- question: >-
    Among which distributions does a maxent model with no penalty have the highest
    entropy?
  options:
    - text: Those that expect the observed feature totals.
      right: true
      why: The totals are the facts. Beyond them, the model stays as unsure as it can.
    - text: All distributions over the classes.
      why: That is always the uniform one, which has learnt nothing.
    - text: Those that classify every training document correctly.
      why: There may be none, and the model does not count right answers.
    - text: Those in which the features are independent given the class.
      why: That is the assumption of naive Bayes. Maxent features may overlap freely.
- question: >-
    For some document, the weighted sums of the features are $\ln 6$, $\ln 3$ and 0 for
    the three classes. What is the probability of the first?
  options:
    - text: $6/10$
      right: true
      why: The scores exponentiate to 6, 3 and 1, and we divide by the sum of all three.
    - text: $6/9$
      why: A class with no active feature has the score 0, and $e^0$ is 1.
    - text: $6/4$
      why: Those are its odds. The denominator includes the class itself.
    - text: $6/7$
      why: >-
        That is the sigmoid of its score, which would do if the second class were
        absent.
- question: >-
    You give a maxent model one feature for each pair of a word and a class. How does it
    differ from softmax logistic regression on the same words, with the same penalty?
  options:
    - text: It has another link function.
      why: Both put linear scores through the softmax.
    - text: It writes the same model in another notation.
      right: true
      why: The weight of a pair is that class's weight for that word.
    - text: It maximises entropy, and so gives less confident answers.
      why: Maximum entropy and maximum likelihood arrive at the same weights.
    - text: It models the words as well as the label.
      why: Both are discriminative. They give $P(c \mid d)$ and take the text as given.
- question: >-
    The same sentence occurs twice in a training set, once with each label. What does a
    plain perceptron do?
  options:
    - text: It learns to give that sentence a probability of one half.
      why: It has no probabilities, and a score of 0 counts as a mistake on both copies.
    - text: It stops at the weights that make the fewest mistakes.
      why: >-
        It keeps no record of its best weights, and stops only after a faultless pass.
    - text: It takes smaller and smaller steps until it settles.
      why: Every step is a whole document, however long it has been running.
    - text: It makes a correction on every pass, for ever.
      right: true
      why: No weights get both copies right. Averaging steadies the result.
- question: >-
    You remove $\tanh$ from a network with 100 hidden units. What can it now learn?
  options:
    - text: The same as before, but more slowly.
      why: The bend is what lets the effect of one word depend on another.
    - text: Pairs of words, but no longer triples.
      why: No feature is ever multiplied by another, so not even pairs.
    - text: Nothing, since no error can flow back.
      why: >-
        The errors still flow back through the weights, with a factor of 1 for the bend.
    - text: Only what logistic regression can.
      right: true
      why: >-
        A weighted sum of weighted sums is one weighted sum, however many units there
        are.
- question: >-
    Two runs of a network, differing only in their seed, score 0.84 and 0.86. Logistic
    regression scores 0.85. What is the fair summary?
  options:
    - text: The network wins by a point, once it has a good seed.
      why: Picking the better of two runs on the same data rewards luck.
    - text: The network's gradient has a bug, or the runs would agree.
      why: Its loss is not convex, so a correct search can end in different places.
    - text: There is no sign that the network is better.
      right: true
      why: The difference between the models is no larger than that between the seeds.
    - text: Logistic regression should be given a second seed too.
      why: Its penalised loss has one lowest point, which any start will reach.
