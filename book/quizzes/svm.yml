- question: >-
    You add a training document that the present machine scores at
    $y f(\mathbf{x}) = 3$, and train again with the same $C$. What happens to the
    boundary?
  options:
    - text: It moves a little away from the new document.
      why: Logistic regression would move a little, since its loss is never quite zero.
    - text: It moves a little towards the new document.
      why: A centroid would follow it. An SVM attends only to its support vectors.
    - text: It stays, but the margin widens.
      why: The margin depends on the weights alone, and they have not changed.
    - text: It stays where it was, and so does the margin.
      right: true
      why: The document has no hinge loss, so the old solution is still the best.
- question: You raise $C$ from 1 to 100. Which of these cannot go up?
  options:
    - text: The number of errors on new documents.
      why: It often does, as the machine bends to suit odd training documents.
    - text: The length of $\mathbf{w}$.
      why: It usually does. Longer weights are the price of less trespassing.
    - text: The number of errors in training.
      why: It tends to fall, but one large loss may be traded for two small errors.
    - text: The total hinge loss in training.
      right: true
      why: That is what $C$ charges for, and a higher price never buys more of it.
- question: What does the kernel trick save you from doing?
  options:
    - text: Computing the features of the larger space.
      right: true
      why: >-
        The dual and the score need only dot products, which the kernel gives directly.
    - text: Choosing $C$, since the classes become separable.
      why: They may not, and if they do, a soft margin still guards against noise.
    - text: Keeping training documents after the fit.
      why: It is the linear machine that can fold them into one vector of weights.
    - text: Comparing documents with one another.
      why: A kernel is just such a comparison, and many pairs need one.
- question: >-
    A linear SVM separates 800 training essays perfectly, using 20,000 word features.
    What can you conclude?
  options:
    - text: Almost nothing about how it will do on new essays.
      right: true
      why: It is to be expected when features outnumber documents. Ask a validation set.
    - text: The two classes really differ in their vocabulary.
      why: With so many features, labels drawn from a hat could be separated too.
    - text: It has overfitted, and will do badly on new essays.
      why: The chapter's machines separated their reviews and did well on new ones.
    - text: An RBF kernel would do better still on new essays.
      why: More dimensions have little to offer when there is room enough already.
- question: An SVM gives a review the score 0.8. What does that mean?
  options:
    - text: The review is positive with probability 0.8.
      why: Scores can be negative or above 1. The hinge loss makes no probabilities.
    - text: The odds that the review is positive are $e^{0.8}$.
      why: That holds for logistic regression, whose loss makes the score a log odds.
    - text: The review is on the positive side, within the street.
      right: true
      why: The boundary is at 0, and the positive kerb at 1.
    - text: The review is at a distance of 0.8 from the boundary.
      why: To get the distance you must divide by $\lVert \mathbf{w} \rVert$.
- question: >-
    You have 100 labelled reviews and 5,000 unlabelled ones, and a fixed set of
    features. What can an ordinary linear SVM do with the unlabelled ones?
  options:
    - text: It steers the street through the gaps between them.
      why: That is a transductive SVM, which solves another problem.
    - text: It uses them as extra support vectors.
      why: >-
        A support vector enters the weights as $a_i y_i \mathbf{x}_i$, label included.
    - text: It chooses $C$ by its accuracy on them.
      why: Without labels there is no accuracy to measure.
    - text: Nothing, until something gives them labels.
      right: true
      why: The hinge loss needs a $y$. Self-training supplies guesses, mistakes and all.
