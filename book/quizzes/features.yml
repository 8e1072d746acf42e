- question: Which pair of texts gets the same vector from a bag of unigram counts?
  options:
    - text: "*very good* and *very very good*"
      why: The counts of *very* differ. Only with presence would these be the same.
    - text: "*she acts well* and *she acted well*"
      why: Without a stemmer, *acts* and *acted* are as different as any two terms.
    - text: "*dog bites man* and *man bites dog*"
      right: true
      why: The same terms occur equally often, and the bag keeps nothing else.
- question: >-
    A term occurs 50 times in one training document and nowhere else. Another occurs
    once in each of 50 documents. Which has the higher idf?
  options:
    - text: The first.
      right: true
      why: >-
        Its document frequency is 1, against 50. Repeats within a document do not count.
    - text: The second.
      why: It has the higher document frequency, and so the lower *inverse* one.
    - text: Neither, since both occur 50 times.
      why: Idf counts the documents that contain a term, and not its occurrences.
    - text: It depends on the lengths of the documents.
      why: Length comes in afterwards, when each row is scaled.
- question: >-
    You paste a document after itself. With raw counts as the term frequency, and rows
    scaled to length 1, what does a fitted tf-idf make of it?
  options:
    - text: Every weight doubles.
      why: So it does before scaling, but the length of the vector doubles too.
    - text: Every weight falls, since the document frequencies have risen.
      why: Those were fixed by `fit`, and in any case this is still one document.
    - text: The rare terms gain on the common ones.
      why: All the counts are multiplied by the same number, so their ratios stay.
    - text: The weights stay as they were.
      right: true
      why: Scaling keeps only the proportions of the terms, which is what it is for.
- question: >-
    Two files both show the word *café*, yet Python says that the two strings are
    unequal, and one is a character longer. What is the likely cure?
  options:
    - text: Normalise the Unicode of both.
      right: true
      why: One has *é* as a single character, and the other as *e* and a combining mark.
    - text: Lower the case of both.
      why: They look the same, so they are already in the same case.
    - text: Delete every character that is not a letter.
      why: >-
        That strips the combining accent from one and leaves the other's *é* as it was.
    - text: Use character n-grams as the features.
      why: That makes the two partly alike, but leaves one word with two spellings.
- question: >-
    Each of these is done to a whole corpus before it is split. Which is likely to
    inflate the test score most?
  options:
    - text: Stemming every word with Porter's rules.
      why: The rules learn nothing from the corpus, so nothing can leak.
    - text: Keeping the terms that best separate the classes.
      right: true
      why: >-
        The test labels help to choose the terms. That can make pure noise look
        learnable.
    - text: Computing the idf of every term.
      why: This is a leak, and best avoided, but it uses no labels and is usually small.
    - text: Removing the words on a published stop list.
      why: It may do harm, but the list was fixed without a look at your test set.
- question: >-
    Your Hindi classifier, built on scikit-learn's default vectoriser, runs without a
    warning and barely beats the baseline. What should you do first?
  options:
    - text: Print the tokens of a few sentences.
      right: true
      why: The default rule breaks words at vowel signs and drops most of the pieces.
    - text: Add bigrams to capture the word order.
      why: They would be pairs of whatever fragments the tokeniser has left.
    - text: Try a more powerful learning algorithm.
      why: No algorithm can recover what the features have left out.
    - text: Weight the counts by tf-idf.
      why: Weighting changes the numbers in the columns, and cannot restore a lost word.
