import pytest
from typer.testing import CliRunner

from course_lib.cli import app
from course_lib.datasets.registry import registry

COUNTS = "type;order;n\ncaus;mc-sc;184\ncaus;sc-mc;15\ntemp;mc-sc;91\ntemp;sc-mc;113\n"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "counts.csv"
    path.write_text(COUNTS)
    return path


def test_odds_prints_the_summary(table):
    result = run(
        "odds", table, "order ~ type", "--weights", "n", "--reference", "type=temp"
    )
    assert result.exit_code == 0
    for piece in ["typecaus", "-2.7234", "0.3032", "390.82", "type = temp"]:
        assert piece in result.stdout


def test_odds_diagnoses_separation_and_fits_firth(table):
    table.write_text("type,order,n\ncaus,a,6\ncaus,b,4\ntemp,b,5\n")
    assert "--firth" in run("odds", table, "order ~ type", "--weights", "n").stdout
    assert (
        "2.7656"
        in run("odds", table, "order ~ type", "--weights", "n", "--firth").stdout
    )


def test_odds_reports_incomplete_rows_by_line_and_doubtful_levels(table):
    table.write_text(COUNTS + "temp;;4\nTemp;mc-sc;1\nTemp;sc-mc;1\n")
    result = run("odds", table, "order ~ type", "--weights", "n")
    assert "line 6" in result.stdout
    assert "'Temp' and 'temp'" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["order ~ typo"], "Did you mean 'type'"),
        (["order ~"], "Cannot read the formula"),
        (["order ~ type", "--reference", "temp"], "COLUMN=LEVEL"),
        (["order ~ type", "--level", "95"], "between 0 and 1"),
        (["order ~ type", "--encoding", "klingon"], "no text encoding"),
    ],
)
def test_a_mistake_gives_one_message(arguments, message, table):
    result = run("odds", table, *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_missing_file_is_named(tmp_path):
    assert (
        "absent.csv: no such file"
        in run("odds", tmp_path / "absent.csv", "y ~ x").stderr
    )


def test_data_list_shows_all_eleven():
    first_words = [
        line.split(" ")[0] for line in run("data", "list").stdout.splitlines()
    ]
    assert first_words[1:12] == list(registry())


def test_data_commands_go_on_after_a_failure_and_then_exit_with_1():
    for command in ("fetch", "verify"):
        result = run("data", command, "nonsense", "questions")
        assert result.exit_code == 1
        assert "no corpus called 'nonsense'" in result.stderr
        assert "questions: ok" in result.stdout
    assert run("data", "verify", "questions").exit_code == 0
