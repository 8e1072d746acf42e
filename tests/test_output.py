import pytest

from course_lib._output import as_text, refuse_overwriting, whole_folder, write_csv


@pytest.mark.parametrize("cell", ["=1+1", " =A1", "\t@SUM(A1)", "+1+cmd", "-2+3"])
def test_a_formula_becomes_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-1", "+0,5", "-1e-3", "a=b", "", -1.5])
def test_numbers_and_plain_text_are_kept(cell):
    assert as_text(cell) == cell


def test_only_a_file_that_needs_it_gets_a_byte_order_mark(tmp_path):
    for text, content in [("a", b"a\r\n"), ("é", b"\xef\xbb\xbf\xc3\xa9\r\n")]:
        write_csv(tmp_path / "out.csv", [[text]])
        assert (tmp_path / "out.csv").read_bytes() == content


def test_a_failure_half_way_leaves_the_old_file_and_no_litter(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_csv(tmp_path / "out.csv", ([1 / n] for n in (1, 0)))

    def fail_in(path):
        with whole_folder(path) as folder:
            (folder / "out.csv").write_text("new")
            raise KeyboardInterrupt

    for path in (tmp_path, tmp_path / "results"):
        with pytest.raises(KeyboardInterrupt):
            fail_in(path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "in.csv").touch()
    (tmp_path / "alias.csv").symlink_to(tmp_path / "in.csv")
    with pytest.raises(ValueError, match="is an input"):
        refuse_overwriting([tmp_path / "alias.csv"], [tmp_path / "in.csv"])
    with pytest.raises(ValueError, match="inside the input"):
        refuse_overwriting([tmp_path / "results" / "a.csv"], [tmp_path])
