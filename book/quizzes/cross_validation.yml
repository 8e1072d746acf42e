- question: >-
    Ten-fold cross-validation has given a score that you are happy with. Which model do
    you put to use?
  options:
    - text: The one from the fold with the highest score.
      why: It probably had the easiest test fold, and it has missed a tenth of the data.
    - text: The last one, since it has been through all ten rounds.
      why: Each round starts afresh. Otherwise it would have seen its own test fold.
    - text: A new one, since it can be fitted to all ten folds at once.
      right: true
      why: The score describes the recipe. The ten models were only there to measure it.
- question: >-
    A corpus has 50 positive and 50 negative texts. What does the majority baseline
    score under leave-one-out?
  options:
    - text: "0"
      right: true
      why: Taking a text out leaves its own class in the minority, by 49 to 50.
    - text: "0.49"
      why: >-
        That is about its class's share of the training set. The baseline never picks
        it.
    - text: "0.5"
      why: It would with stratified folds, but a fold of one text cannot be stratified.
    - text: "1"
      why: The majority that is left is always the other class.
- question: >-
    You have 30 essays from each of 40 learners, and want to guess the first language of
    new learners. How should you make the folds?
  options:
    - text: Keep all of a learner's essays in one fold.
      right: true
      why: A test essay is then as new to the model as a future learner's will be.
    - text: Stratify by learner, so that each is in every fold.
      why: Then the model can recognise the person, and recall her language.
    - text: Shuffle the essays, after removing any duplicates.
      why: Different essays by one writer still share her habits and subjects.
    - text: Keep all the essays of one first language in one fold.
      why: Each language would be tested on a model that had never seen it.
- question: >-
    A grid search cross-validates 200 settings, and the best scores 84%. What should you
    expect of that setting on new data?
  options:
    - text: 84%, since every prediction was made out of fold.
      why: Each score is fair alone. Picking the highest of 200 also picks good luck.
    - text: Somewhat less, since it was chosen for that score.
      right: true
      why: To measure how much less, nest the search or keep a holdout.
    - text: The mean of the 200 scores.
      why: Some settings really are better than others. Only part of the lead is luck.
- question: >-
    Two models' 95% intervals for accuracy, on the same test set, overlap. What follows?
  options:
    - text: The difference between them is not significant.
      why: >-
        Separate intervals ignore that the models share their easy and hard documents.
    - text: The models are equally good.
      why: Not even a paired test could show that. It could only bound the difference.
    - text: Little, until you run a paired test.
      right: true
      why: If nearly all their disagreements go one way, a small lead can be very clear.
- question: >-
    You have two models' predictions for one test set, and want to compare their macro
    $F_1$. Which method fits?
  options:
    - text: The paired bootstrap
      right: true
      why: Any score can be recomputed for both models on each resample.
    - text: McNemar's test
      why: It counts documents that are right and wrong, so it compares accuracies.
    - text: The corrected resampled t-test
      why: It needs scores from many splits, with the models retrained on each.
    - text: A bootstrap with different resamples for each model
      why: That throws away the pairing, and usually makes the interval too wide.
