- question: >-
    In logistic regression, what is the weighted sum $b + \mathbf{w} \cdot \mathbf{x}$?
  options:
    - text: The probability of the positive class.
      why: The sum can be 7 or $-3$. It becomes a probability only through the sigmoid.
    - text: The odds of the positive class.
      why: Odds cannot be negative. They are $e$ to the power of the sum.
    - text: The log odds of the positive class.
      right: true
      why: That is the model's one assumption, and the sigmoid follows from it.
    - text: The log likelihood of the document's words.
      why: The words are taken as given. Only the label is modelled.
- question: >-
    Four training sentences each contain *gripping* once. Which pushes the word's weight
    hardest, in either direction?
  options:
    - text: A positive sentence with $p = 0.99$.
      why: It fits the word best, but it leaves an error of only 0.01 to correct.
    - text: A negative sentence with $p = 0.9$.
      right: true
      why: The push is the error $p - y$, here 0.9, and it drives the weight down.
    - text: A positive sentence with $p = 0.5$.
      why: The curvature is greatest here, but the slope is the error, which is 0.5.
    - text: A negative sentence with $p = 0.2$.
      why: It is on the right side already, with an error of 0.2.
- question: >-
    Some weights classify every training sentence correctly. You keep running gradient
    descent, with no penalty. What happens?
  options:
    - text: The weights go on growing, although no label changes.
      right: true
      why: Larger weights make every right answer surer, which always lowers the loss.
    - text: It stops, since there are no errors left.
      why: >-
        Every label is right, but no $p$ is exactly 0 or 1, so the slopes are not zero.
    - text: It settles in one of several valleys, depending on the start.
      why: The loss is convex. Here it has no bottom at all.
    - text: The training loss turns and begins to rise.
      why: The loss on new sentences may do that. The training loss goes on falling.
- question: >-
    With $C = 100$ a model scores 1.00 on its training set and 0.71 on validation. What
    is the most sensible thing to try next?
  options:
    - text: $C = 10{,}000$, to penalise the weights more.
      why: The penalty is divided by $C$, so this would weaken it further.
    - text: $C = 1$, to penalise the weights more.
      right: true
      why: The gap suggests overfitting, and a smaller $C$ pulls harder towards zero.
    - text: Newton's method, to find a better minimum.
      why: >-
        There is only one minimum. Another method changes the route and not the result.
    - text: More iterations, to let the validation score catch up.
      why: >-
        The search never sees the validation set, and has already fitted what it sees.
- question: Why is Newton's method seldom used to fit a model of 50,000 words?
  options:
    - text: It needs more steps than gradient descent.
      why: It usually needs far fewer. It is the price of each step that matters.
    - text: Its learning rate is hard to choose with so many weights.
      why: It has no learning rate. The curvature sets the size of the step.
    - text: It needs a curvature for every pair of words.
      right: true
      why: That is 2,500 million cells, and a set of equations to solve at every step.
    - text: It cannot take a penalty into account.
      why: The penalty just adds $w_j / C$ to each slope and $1 / C$ to its curvature.
- question: >-
    You fit a model of four classes twice, with two different pivots. When do the two
    fits give the same probabilities?
  options:
    - text: When both are fitted with no penalty on the weights.
      right: true
      why: >-
        The two forms can express the same models, and the loss alone treats them alike.
    - text: Always, since only differences between scores matter.
      why: That is true of the loss. The penalty looks at the weights themselves.
    - text: When the two pivot classes are equally large.
      why: A penalty still pulls towards one class or the other, whatever their sizes.
    - text: Never, since each compares the classes with something else.
      why: The weights differ, but different weights can give the same probabilities.
