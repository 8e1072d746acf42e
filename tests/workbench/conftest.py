import random

import pandas as pd
import pytest

from course_lib import workbench

CUES = {
    "food": ["soup", "bread", "salty", "noodles"],
    "sport": ["goal", "match", "referee", "league"],
    "weather": ["rain", "frost", "cloudy", "gale"],
}


def made_up(n, seed=0, noise=0.0):
    """Filler words around one cue. With `noise`, that share of labels is drawn afresh."""
    rng = random.Random(seed)
    rows = []
    for _ in range(n):
        label = rng.choice(list(CUES))
        words = [f"w{rng.randrange(300)}" for _ in range(6)] + [rng.choice(CUES[label])]
        rng.shuffle(words)
        rows.append(
            (" ".join(words), rng.choice(list(CUES)) if rng.random() < noise else label)
        )
    return pd.DataFrame(rows, columns=["text", "label"])


@pytest.fixture(scope="session")
def texts():
    return made_up


@pytest.fixture(scope="session")
def done(tmp_path_factory):
    """A finished comparison of a file, and its folder."""
    folder = tmp_path_factory.mktemp("compare")
    frame = made_up(400, noise=0.15).rename(columns={"text": "sentence"})
    frame.to_csv(folder / "data.csv", index=False)
    return workbench.compare(folder / "data.csv", folder / "out"), folder / "out"
