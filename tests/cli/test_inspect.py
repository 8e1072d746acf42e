import openpyxl
from typer.testing import CliRunner

from course_lib.cli import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_inspect_reports_by_row_number(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text(
        "text;label\ngreat fun;pos\ndull;neg\nGreat  fun;neg\n;pos\n\ndull;neg\nfine;\x1b[2J\n"
    )
    lines = [
        " ".join(line.split()) for line in run("inspect", path).stdout.splitlines()
    ]
    for expected in [
        "separator ';'",
        "blank line 6",
        "5 rows in 3 classes",
        "3 60.0% neg",
        r"1 20.0% \x1b[2J",
        "Left out, having no text: line 5.",
        "Duplicates: 2 texts, in 2 extra rows",
        "lines 3, 7: 'dull'",
        "Conflicting labels: 1 text",
        "lines 2 (pos), 4 (neg): 'great fun'",
    ]:
        assert expected in lines


def test_inspect_lists_everything_when_asked(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("text,label\nsome words,a\n" + "more words,\n" * 30)
    assert "22 and 10 more" in run("inspect", path).stdout
    assert "31, 32." in run("inspect", path, "--all").stdout


def test_a_doubt_is_one_message_and_its_flag_settles_it(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text("text,topic,emotion\na b,art,joy\nc d,art,fear\ne f,law,joy\n")
    result = run("inspect", path)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "--label" in result.stderr
    assert "fear" in run("inspect", path, "--label", 3).stdout


def test_odds_reads_workbooks_and_older_encodings(tmp_path):
    rows = [
        ["Typ", "Folge", "n"],
        ["käus", "a", 184],
        ["käus", "b", 15],
        ["temp", "a", 91],
        ["temp", "b", 113],
    ]
    book = openpyxl.Workbook()
    sheet = book.create_sheet("counts")
    for row in rows:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    text = "\n".join(";".join(map(str, row)) for row in rows)
    (tmp_path / "t.csv").write_bytes(text.encode("cp1252"))
    for name, flags, said in [
        ("t.xlsx", ["--sheet", "counts"], "xlsx"),
        ("t.csv", [], "1252"),
    ]:
        result = run("odds", tmp_path / name, "Folge ~ Typ", "--weights", "n", *flags)
        assert "2.7234" in result.stdout
        assert "käus" in result.stdout
        assert said in result.stderr
