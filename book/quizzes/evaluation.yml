- question: >-
    You want every double modal (*might could*) in a large corpus, and will check the
    classifier's picks by eye. Which score suits you best?
  options:
    - text: $F_2$
      right: true
      why: >-
        It counts a miss four times as heavily as a false alarm, and misses are never
        seen.
    - text: $F_{0.5}$
      why: A $\beta$ below 1 leans towards precision, and you can weed out false alarms.
    - text: Accuracy
      why: With so rare a construction, picking nothing would score almost 1.
    - text: Recall alone
      why: >-
        Picking the whole corpus would get full marks, and leave you to read all of it.
- question: You raise a classifier's threshold. What is certain, on the same test set?
  options:
    - text: Precision does not fall.
      why: It usually rises, but it falls if the documents that you drop were all hits.
    - text: Recall does not rise.
      right: true
      why: No new document is picked, and the number of real positives is fixed.
    - text: $F_1$ does not rise.
      why: It rises if the old threshold was too low.
    - text: The AUC changes.
      why: It does stay the same. AUC judges the ranking, which has not changed.
- question: >-
    You add a thousand negative documents to a test set, and the classifier rightly
    leaves them all alone. Which score changes?
  options:
    - text: The false positive rate, unless it was 0.
      right: true
      why: The same false alarms are now divided by many more negatives.
    - text: Precision, unless it was 1.
      why: >-
        Precision looks only at the documents that were picked, and those are the same.
    - text: Recall, unless it was 1.
      why: Recall looks only at the positive documents, and those are the same.
    - text: $F_1$, unless it was 0.
      why: True negatives appear nowhere in its formula.
- question: A classifier has an AUC of 0.9. What does that tell you?
  options:
    - text: It labels nine documents in ten correctly.
      why: That is accuracy, which needs a threshold and can be far higher or lower.
    - text: Nine in ten of its highest-scoring documents are positive.
      why: >-
        That is precision at $k$. With rare positives it can be low despite a high AUC.
    - text: It finds nine in ten of the positives at its best threshold.
      why: That is a recall, at one point of the curve. AUC sums up the whole curve.
    - text: A positive outscores a negative in nine pairs out of ten.
      right: true
      why: >-
        AUC is the share of such pairs in the right order, with a tie counted as half.
- question: >-
    A language identifier has a micro $F_1$ of 0.95 and a macro $F_1$ of 0.60. What is
    the likeliest reason?
  options:
    - text: It does badly on several rare languages.
      right: true
      why: They have few documents, but each has a full vote in the macro average.
    - text: It does badly on the commonest language.
      why: Common classes dominate the micro average, which would then be low too.
    - text: Its precision is much higher than its recall.
      why: Both averages combine the two. They differ in how they weigh the classes.
- question: >-
    On 250 test documents, the 95% interval for an accuracy is about 10 points wide.
    About how many documents would make it 2 points wide?
  options:
    - text: "560"
      why: >-
        That multiplies by the square root of 5. It is the width that goes with the
        root.
    - text: "1,250"
      why: Five times the data divides the width by only $\sqrt{5}$.
    - text: "6,250"
      right: true
      why: The width goes as $1/\sqrt{n}$, so a fifth of it takes 25 times the data.
    - text: The same 250, with more bootstrap samples
      why: Resampling measures the uncertainty in your test set, and cannot reduce it.
