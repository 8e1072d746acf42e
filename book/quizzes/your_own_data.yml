- question: >-
    The winner of a search has macro $F_1$ 0.81 in cross-validation and 0.78 on the holdout.
    The saved model, trained on every row, scores 0.99 on those rows. Which goes in your
    abstract?
  options:
    - text: 0.81, since it rests on four times as many texts.
      why: It is the highest of many tries on those texts, and is flattered by having won.
    - text: 0.99, since that is the model that you will use.
      why: That measures its memory. It has seen every one of those rows.
    - text: The mean of 0.81 and 0.78, since both are estimates.
      why: Averaging keeps half of the bias, and leaves you with no interval.
    - text: 0.78, since those texts had no part in any choice.
      right: true
      why: Give it with its interval and the baseline.
- question: >-
    You have 3,000 utterances from 12 children, and want a model that will work on other
    children. What do you tell `compare`?
  options:
    - text: To keep each child on one side of every split, with `--group`.
      right: true
      why: Otherwise it is tested on children whose favourite words it has already learnt.
    - text: Nothing, because it keeps copies of a text together anyway.
      why: Two utterances of one child are not copies, but they are not strangers either.
    - text: To use the child's name as part of the text.
      why: That helps it to recognise these twelve, and tells it nothing about a thirteenth.
- question: The report says that the holdout cannot tell the winner from the runner-up. So…
  options:
    - text: the two models are equally good.
      why: There may be a real difference, too small for this many texts to show.
    - text: you should try other seeds until it can.
      why: One seed in twenty or so would oblige you even if the models were equal.
    - text: you may use the winner, but not claim that it is better.
      right: true
      why: Its score and interval stand. Only the ranking is in doubt.
    - text: neither has learnt anything.
      why: That is a question for the comparison with the baseline.
- question: >-
    You go through the holdout's errors, find that eight were your own slips, correct those
    labels and score again. What is wrong with the new score?
  options:
    - text: Nothing, since the labels are now more accurate.
      why: They are, but only in the direction that favours the model.
    - text: It is too high, since you left the slips that the model shares.
      right: true
      why: >-
        Where you and the model were wrong together, nobody looked. Recheck all of the
        holdout, or none.
    - text: It is too low, since the model was trained on the old labels.
      why: The holdout's labels were never trained on, old or new.
- question: >-
    A model trained on restaurant reviews labels a hotel review *positive*, with confidence
    0.97 and no flag. How likely is it to be right?
  options:
    - text: 97%, because the confidence is calibrated.
      why: It was calibrated on restaurant reviews, and promises nothing about other texts.
    - text: About half, because it knows nothing about hotels.
      why: Many words of praise carry over. It may do well, but that has to be measured.
    - text: At least 97%, because no flag was raised.
      why: The flag only says that no word at all was known.
    - text: You cannot say until you have labelled some hotel reviews.
      right: true
      why: A hundred or two, given to `--test`, would show how much is lost.
- question: >-
    A paper compares an SVM with logistic regression, on good features and on poor ones, and
    concludes that algorithms do not matter. What limits that conclusion?
  options:
    - text: It picked two algorithms that are nearly the same model.
      right: true
      why: >-
        Both are linear, with a penalty and similar losses. Add a forest or kNN and the
        algorithm's share of the variation grows.
    - text: It should have used only the best features.
      why: Then it could have said nothing about features at all.
    - text: Two discriminative models cannot be compared by accuracy.
      why: Any two classifiers can, with a paired test.
