- question: What does multinomial naive Bayes assume about the tokens of a document?
  options:
    - text: They are independent of one another in the corpus as a whole.
      why: >-
        Under the model *warm* and *clever* still go together, since each suggests the
        class that makes the other likely.
    - text: They are independent of one another once the class is known.
      right: true
      why: The class is taken to be the only link between one token and the next.
    - text: They are independent of the class once the length is known.
      why: Then no token would be evidence, and the model could only give the prior.
    - text: They come from three or more classes.
      why: >-
        *Multinomial* names the distribution of the counts. Every variant takes any number
        of classes.
- question: >-
    A class has 90 training tokens, none of them *dull*, and the vocabulary has 20
    terms. With $\alpha = 0.5$, what is the estimate of $P(\text{dull} \mid c)$?
  options:
    - text: $0.5 / 100$
      right: true
      why: The denominator is $n_c + \alpha V = 90 + 0.5 \cdot 20$.
    - text: $0.5 / 90$
      why: The pseudo-counts must enter the denominator, or the estimates add up to over 1.
    - text: $0.5 / 91$
      why: Adding $2\alpha$ is the Bernoulli rule, where a term has just two outcomes.
    - text: $0.5 / 110$
      why: Each of the 20 terms gains $\alpha = 0.5$, not 1.
- question: A new review contains a word that no training review has. What happens to it?
  options:
    - text: It makes the probability of every class zero.
      why: It never reaches the model, so it contributes no factor at all.
    - text: It gets a pseudo-count, which favours the class with fewer tokens.
      why: Only terms of the vocabulary get pseudo-counts.
    - text: It is dropped, and the other words decide the label.
      right: true
      why: It has no column. Smoothing is for known terms that one class happens to lack.
- question: >-
    You paste a review after itself, so that every count doubles. The priors are equal.
    What does multinomial naive Bayes do?
  options:
    - text: It gives the same label and the same probability.
      why: That is what the Bernoulli model does, since it sees only presence.
    - text: It gives the same label, and is surer of it.
      right: true
      why: The log odds double, although the second copy tells a reader nothing.
    - text: It may change the label, since long documents are less probable.
      why: They are less probable in every class. Doubling the log odds keeps their sign.
- question: With two classes, how does complement naive Bayes differ from multinomial?
  options:
    - text: It gives the opposite answer.
      why: It picks the class whose complement fits *worst*, so the two reversals cancel.
    - text: It counts absent words as evidence.
      why: That is the Bernoulli model. The complement is taken over classes, not words.
    - text: It needs no smoothing.
      why: A term can be missing from a complement too, and its logarithm is then infinite.
    - text: It leaves out the prior, and is otherwise the same.
      right: true
      why: Each class is the other's complement. Pooling helps only with three or more.
