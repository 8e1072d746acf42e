- question: >-
    Every document has been scaled to length 1. You switch kNN, with equal votes, from
    cosine to Euclidean distance. What happens to its answers?
  options:
    - text: They lean towards the classes with short documents.
      why: >-
        That happens with raw counts. After scaling, no vector is shorter than another.
    - text: They change wherever two documents share no word.
      why: Such pairs are the furthest possible by both measures.
    - text: They stay the same, since the ranking of the neighbours does.
      right: true
      why: >-
        The squared distance is $2 - 2\cos$, so the neighbours come in the same order.
    - text: They are reversed, since a large cosine is a small distance.
      why: >-
        The cosine *distance* is 1 minus the cosine, and is small for near documents
        too.
- question: >-
    The documents of a class all have length 1, and their centroid has length 0.2. What
    does that tell you?
  options:
    - text: The class has few documents.
      why: A class of one document would have a centroid of length 1.
    - text: The documents have few words.
      why: >-
        Scaling has removed their size. Short documents that agreed would give length 1.
    - text: There is a bug, since the mean must have length 1 too.
      why: It has only if all the vectors are the same.
    - text: The documents are unlike one another.
      right: true
      why: >-
        The more the vectors point in different directions, the shorter is their mean.
- question: Which class is hardest for Rocchio's classifier, compared with kNN?
  options:
    - text: A class of only five weather forecasts, all much alike.
      why: Five give a good centroid. It is kNN that lets a small class be outvoted.
    - text: A class of very many share prices, all in one format.
      why: One tight cloud is just what a centroid describes well.
    - text: >-
        "Other", made of recipes, poems and sports reports.
      right: true
      why: >-
        Its mean resembles none of its members, while each has neighbours of its own
        kind.
    - text: A class of court reports, a few of them mislabelled.
      why: A mean dilutes a few wrong labels. In kNN each of them rules its own patch.
- question: >-
    With $k = 7$ and equal votes, the neighbours are three of class A, two of B and two
    of C. The nearest of all is a B. What is the answer?
  options:
    - text: None, since no class has more than half.
      why: A majority is not needed, only more votes than any other class.
    - text: B, since it has the nearest member.
      why: That rule only settles a tie for first place, and there is none.
    - text: A, since it has the most votes.
      right: true
      why: With equal votes, the order among the seven does not matter.
- question: >-
    You get ten times as many training stories, on the same topics, and keep the
    vocabulary. What happens to the time that it takes to classify one new story?
  options:
    - text: It grows for kNN alone.
      right: true
      why: The new story is compared with every stored one.
    - text: It grows for both Rocchio and kNN.
      why: Rocchio takes longer to train, but still has one centroid for each topic.
    - text: It grows for neither, as long as $k$ stays the same.
      why: Only $k$ stories vote, but all must be measured to find out which.
    - text: It grows for Rocchio alone, since kNN does no training.
      why: kNN saves work in training by putting it all off until now.
- question: >-
    You add 500 features that have nothing to do with the label. Why is kNN likely to
    suffer more than logistic regression?
  options:
    - text: It has no way of learning which features to ignore.
      right: true
      why: >-
        They enter every distance in full, where a fitted model can give them small
        weights.
    - text: It assumes that the features are independent.
      why: That is naive Bayes. kNN makes no assumption about their distribution.
    - text: It now has 500 more weights to estimate.
      why: It estimates no weights at all.
    - text: It needs $k$ to be larger than the number of features.
      why: The two numbers are unrelated. $k$ counts documents.
