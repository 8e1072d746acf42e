- question: Which of these does an HMM tagger store as a parameter?
  options:
    - text: The chance that a verb is the word *run*.
      right: true
      why: This is an emission. For one tag, they add up to 1 over all the words.
    - text: The chance that the word *run* is a verb.
      why: That is a tag given a word. The HMM's story goes from tags to words.
    - text: The chance that *run* follows the word *they*.
      why: Words are linked only through their tags.
    - text: The chance that a verb follows the word *they*.
      why: A transition looks at the previous tag, and never at the previous word.
- question: >-
    You double the number of tags. About how much more work does the Viterbi algorithm
    do on a sentence of 20 words?
  options:
    - text: Four times as much.
      right: true
      why: At each word it tries every pair of an earlier tag and a present one.
    - text: Twice as much.
      why: >-
        The table has twice the cells, but each also has twice the predecessors to try.
    - text: Forty times as much.
      why: The length of the sentence multiplies the work before and after alike.
    - text: About a million times as much.
      why: The number of sequences grows by $2^{20}$, but Viterbi does not list them.
- question: >-
    At each word, Viterbi throws away all but the best sequence that ends in each tag.
    Why is that safe?
  options:
    - text: The discarded sequences are too improbable to matter much.
      why: >-
        The method is exact. A sequence can be dropped even when it is a close second.
    - text: Later words cannot change the best tag for an earlier word.
      why: They can, which is why one sequence is kept for every tag.
    - text: Sequences with the same last tag have the same futures.
      right: true
      why: >-
        Any continuation multiplies them by the same number, so the leader stays ahead.
- question: Which feature can the chapter's kind of CRF *not* have at word $j$?
  options:
    - text: This tag is "verb", and the sentence ends in a question mark.
      why: A feature may look at any of the text, however far away.
    - text: This tag is "noun", the previous one is "det", and the word has a capital.
      why: Two neighbouring tags and anything about the words are allowed together.
    - text: This tag is "verb", and no earlier tag is.
      right: true
      why: >-
        It looks at distant *tags*, and Viterbi's table remembers only the latest one.
    - text: This tag is "adj", and the next word ends in *-s*.
      why: All the words are given, so looking ahead at them costs nothing.
- question: >-
    A CRF that sees endings, capitals and neighbouring words beats an HMM that sees only
    the word. What does that show?
  options:
    - text: Discriminative training is better than generative training.
      why: >-
        Two things changed at once. With the word alone, the chapter's two were close.
    - text: The training, the features or both have helped.
      right: true
      why: To tell which, give the CRF the HMM's information and compare again.
    - text: The CRF searches the possible sequences more thoroughly.
      why: >-
        Both use the Viterbi algorithm, and both find their own best sequence exactly.
- question: In a PCFG, which probabilities add up to 1?
  options:
    - text: Those of all the rules in the grammar.
      why: >-
        Each left side has its own distribution, so the total is the number of left
        sides.
    - text: Those of all the trees for one sentence.
      why: >-
        They add up to the probability of the sentence. Divide by that for posteriors.
    - text: Those of all the rules with the same left side.
      right: true
      why: They are the alternatives when that symbol is rewritten.
    - text: Those of all the rules used in one tree.
      why: These are multiplied, to give the probability of the tree.
