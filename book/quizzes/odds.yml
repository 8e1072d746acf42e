- question: >-
    In a model of the passive, the coefficient for academic prose against fiction is
    1.1, and $e^{1.1} = 3$. Which report is right?
  options:
    - text: Passives are three times as likely in academic prose.
      why: That is a ratio of probabilities, which is near 3 only if passives are rare.
    - text: The odds of a passive are higher by 1.1 in academic prose.
      why: It is to the log odds that 1.1 is added.
    - text: The log odds of a passive are 1.1 times as large in academic prose.
      why: A slope is added to the log odds. It does not multiply them.
    - text: The odds of a passive are three times as large in academic prose.
      right: true
      why: The exponential of a slope is a factor that multiplies the odds.
- question: >-
    A model with one two-level predictor has the intercept $-1$ and the slope 3. You
    make the other level the reference. What are the new intercept and slope?
  options:
    - text: $1$ and $-3$
      why: Both signs change when you model the other outcome, which you have not done.
    - text: $2$ and $-3$
      right: true
      why: >-
        The new reference has log odds of $-1 + 3$, and the step back from it is $-3$.
    - text: $-1$ and $-3$
      why: The intercept belongs to the reference level, so it must change with it.
    - text: $2$ and $1/3$
      why: It is the odds ratio that turns upside down. Its logarithm changes sign.
- question: >-
    A table has the counts 900 and 4 in one row, and 500 and 300 in the other. What
    chiefly limits the precision of its odds ratio?
  options:
    - text: The total of 1,704.
      why: >-
        The total is not in the formula. A million more in the first cell would not
        help.
    - text: The unequal sizes of the two rows.
      why: Rows need not be equal, and these two nearly are.
    - text: The cell with 4.
      right: true
      why: >-
        The variance adds up one over each count, and $1/4$ is nearly all of that sum.
    - text: The cell with 900.
      why: It adds only $1/900$ to the variance, the least of the four.
- question: >-
    R prints a slope of 19.6, with a standard error of 4,800 and $p = 0.997$. What now?
  options:
    - text: Drop the predictor, since it has no effect.
      why: It may be the strongest one that you have. The $z$ test has broken down.
    - text: Tabulate the data, and look for an empty cell.
      right: true
      why: >-
        These are the signs of separation. Firth's method then gives a finite estimate.
    - text: Report an odds ratio of $e^{19.6}$, with a caution.
      why: The number only marks where the search gave up.
    - text: Allow more iterations, so that the estimate can settle.
      why: There is no peak to settle on. Both numbers would just grow.
- question: >-
    Adding a predictor with one coefficient lowers the deviance from 412.0 to 410.9.
    What does that show?
  options:
    - text: The predictor matters, since the model now fits better.
      why: Even a column of random numbers lowers the deviance a little.
    - text: The predictor does harm, since a larger deviance is better.
      why: Deviance is twice the summed loss, so smaller is better.
    - text: The AIC falls too, by 1.1.
      why: The AIC charges 2 for the new coefficient, so it rises by 0.9.
    - text: No more than a useless predictor often would.
      right: true
      why: A fall must pass 3.84 before it is one that chance gives only 5% of the time.
- question: >-
    On the same small table, R gives an odds ratio of 9 and scikit-learn's
    `LogisticRegression()` gives 3. Why?
  options:
    - text: They have chosen different reference levels.
      why: That would turn 9 into $1/9$.
    - text: scikit-learn reports a ratio of probabilities.
      why: Its coefficients are log odds ratios too.
    - text: Their searches have ended at different local peaks.
      why: The likelihood has only one peak. The two are not maximising the same thing.
    - text: scikit-learn applies a penalty by default.
      right: true
      why: It pulls the slope towards 0, and with little data it pulls a long way.
