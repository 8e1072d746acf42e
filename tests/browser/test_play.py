"""The figures to play with answer their controls, and agree with the package."""

import json
import random

import pytest
from playwright.sync_api import expect
from sklearn.pipeline import make_pipeline

from course_lib import explain
from course_lib.models import MultinomialNB
from course_lib.text import BagOfWords, tokenize

CHAPTERS = [
    "evaluation",
    "naive_bayes",
    "logistic_regression",
    "neighbours",
    "svm",
    "trees",
    "ensembles",
]
EVERY_FRAME = """root => {
  const radios = [...root.querySelectorAll("[type=radio]")];
  const slider = root.querySelector("[type=range]");
  const seen = [];
  for (const radio of radios.length ? radios : [null]) {
    radio?.click();
    for (let position = 0; position <= slider.max; position++) {
      slider.value = position;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      const picture = root.querySelector(".play-panels").innerHTML;
      if (/NaN|undefined/.test(picture)) throw new Error(`Frame ${seen.length} is broken`);
      seen.push(root.querySelector(".play-says").textContent);
    }
  }
  return seen;
}"""


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_controls_reach_every_frame(chapter, site, visit):
    page = visit(f"{site}/book/chapters/{chapter}.html")
    scene = json.loads(page.locator("script[data-play=scene]").text_content())
    figure = page.locator(".play-scene")
    expect(page.locator(".playing img").first).to_be_hidden()

    picture = figure.locator(".play-panels")
    before = picture.inner_html()
    figure.get_by_role("slider").press("ArrowRight")
    assert picture.inner_html() != before
    figure.get_by_role("button", name="Lower").tap()
    assert picture.inner_html() == before

    assert figure.evaluate(EVERY_FRAME) == [frame["says"] for frame in scene["frames"]]


def test_without_javascript_the_stills_remain(site, visit):
    page = visit(f"{site}/book/chapters/naive_bayes.html", java_script_enabled=False)
    for name in ["smoothing", "sentence"]:
        expect(page.locator(f"#naive-bayes-play-{name} img")).to_be_visible()


def test_a_typed_sentence_gets_the_evidence_that_the_package_gives(site, visit, corpus):
    snippets = corpus("sentence_polarity")
    model = make_pipeline(BagOfWords(min_df=2, spaceless="words"), MultinomialNB())
    model.fit(snippets.text, snippets.label)
    figure = visit(f"{site}/book/chapters/naive_bayes.html").locator(".play-sentence")
    for text in [
        "Warm, clever and a little SLOW!",
        "it isn’t dull dull dull; 2.5 stars for a cliche\u0301",
        "constructor __proto__ <img src=x onerror=alert(1)> good好看",
        *snippets.text[::1500],
    ]:
        figure.get_by_role("textbox").fill(text)
        rows = figure.locator("tbody tr:has(.play-evidence)").evaluate_all(
            "rows => rows.map(row => [row.cells[0].textContent, row.cells[4].textContent])"
        )
        shown = {name.split()[0]: float(v.replace("−", "-")) for name, v in rows[1:]}
        table = explain.evidence(model, text, label="pos").evidence
        expected = {
            term: v
            for term, v in table.items()
            if term in tokenize(text, spaceless="words")
        }
        assert shown == pytest.approx(expected, abs=0.0051)
        says = figure.get_by_role("status").text_content()
        p = float(says.split()[2].rstrip(","))
        assert p == pytest.approx(model.predict_proba([text])[0, 1], abs=0.001)
        assert says.endswith(f"{model.predict([text])[0]}.")
        expect(figure.locator("img")).to_have_count(0)

    figure.get_by_role("textbox").fill("")
    expect(figure.get_by_role("status")).to_contain_text(
        "0.500, so the verdict is a tie"
    )
    figure.get_by_role("button", name="zorbish").tap()
    expect(figure.get_by_role("row", name="zorbish")).to_contain_text(
        "not in the vocabulary"
    )


def test_the_page_cuts_tokens_as_the_package_does(site, visit):
    pieces = [
        *"aZé9_ .,:'’-!$\t好のกकßİΣ\u00ad\u200b\u00a0",
        "e\u0301",
        "कि",
        "👍🏽",
        "🇩🇰",
    ]
    chance = random.Random(0)
    texts = ["".join(chance.choices(pieces, k=12)) for _ in range(1000)]
    page = visit(f"{site}/book/chapters/naive_bayes.html")
    theirs = page.evaluate("texts => texts.map(Play.tokenize)", texts)
    assert theirs == [tokenize(text, spaceless="words") for text in texts]
