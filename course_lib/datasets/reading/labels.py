"""From cells to labels: several in a cell, 0/1 columns, and spellings of one label."""

import ast
import json
import re
import warnings
from collections import Counter, defaultdict

from course_lib._wording import listing
from course_lib.datasets.reading import names
from course_lib.datasets.reading.base import Table, TableError
from course_lib.datasets.reading.columns import NO, YES, Column

# None for a row that was not labelled.
Labels = list[tuple[str, ...] | None]
FASTTEXT_PREFIX = "__label__"
# The share of the pieces that must also turn up in other cells. Names of classes are
# often written with the last three, so there the pieces must turn up on their own.
_SEPARATORS = {
    **dict.fromkeys("|;；\n", 0.3),
    **dict.fromkeys(",，、", 0.6),
    **dict.fromkeys("+/ ", None),
}


def from_flags(table: Table, columns: list[Column], where: list[object]) -> Labels:
    """A row of noughts has the empty set of labels; a row of blanks is unlabelled."""
    titles = [column.name for column in columns]
    if len({title.rpartition(".")[0] for title in titles}) == 1:  # nested JSON
        titles = [title.rpartition(".")[2] for title in titles]
    labels: Labels = []
    for place, *cells in zip(where, *(c.cells for c in columns), strict=True):
        marks = dict(zip(titles, map(str.casefold, cells), strict=True))
        for title, mark in marks.items():
            if mark and mark not in YES and mark not in NO:
                raise TableError(
                    f"in {table.unit} {place}, {title} is {mark!r}; with several label "
                    "columns, each must hold 0 or 1"
                )
        chosen = tuple(title for title, mark in marks.items() if mark in YES)
        labels.append(chosen if any(cells) else None)
    return labels


def from_cells(table: Table, cells: list[str], label_sep: str | None) -> Labels:
    distinct = [cell for cell in dict.fromkeys(cells) if cell]
    pieces = {cell: _listed(cell) for cell in distinct}
    if label_sep == "none":
        pieces, label_sep = dict.fromkeys(distinct), None
    elif label_sep:
        label_sep = {"space": " ", "tab": "\t"}.get(label_sep, label_sep)
    else:
        label_sep = _label_separator([c for c in distinct if pieces[c] is None], table)
    if label_sep:
        table.choices["label separator"] = label_sep
    labels = {}
    for cell, listed in pieces.items():
        if listed is None:
            listed = cell.split(label_sep) if label_sep else [cell]
        labels[cell] = tuple(filter(None, map(str.strip, listed))) or None
    return [labels.get(cell) for cell in cells]


def merge_spellings(table: Table, labels: Labels) -> Labels:
    """Labels that differ only in case, spacing, '.' or '.0' take the commonest spelling."""
    counts = Counter(label for row in labels for label in row or ())
    spellings = defaultdict(list)
    for label, _ in counts.most_common():
        spellings[_key(label)].append(label)
    usual, merged = {}, []
    for key, group in spellings.items():
        kept = key if key in group and re.fullmatch(r"-?\d+", key) else group[0]
        usual.update(dict.fromkeys(group, kept))
        if others := [repr(label) for label in group if label != kept]:
            merged.append(f"{' and '.join(others)} as {kept!r}")
    if merged:
        table.notes.append(f"Label spellings were merged: {listing(merged, most=20)}.")
    mended = {
        row: tuple(dict.fromkeys(usual[x] for x in row)) for row in set(labels) if row
    }
    return [mended[row] if row else row for row in labels]


def _key(label: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", names.plain(label)).removesuffix(".")


def _listed(cell: str) -> list[str] | None:
    """The labels in a cell written as fastText, JSON or Python would write several."""
    if cell.startswith(FASTTEXT_PREFIX):
        return cell.split(FASTTEXT_PREFIX)
    if cell[0] + cell[-1] not in ("[]", "()", "{}") or len(cell) > 20_000:
        return None
    if re.fullmatch(r"\[('[^']*'\s+)+'[^']*'\]|\[\s*(\d+\s+)+\d+\]", cell):  # NumPy's
        return [a or b for a, b in re.findall(r"'([^']*)'|(\d+)", cell)]
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                value = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        if isinstance(value, list | tuple | set):
            items = [str(item) for item in value if item is not None]
            return sorted(items) if isinstance(value, set) else items
    return cell[1:-1].split(",") if cell[0] == "[" and "," in cell else None


def _label_separator(distinct: list[str], table: Table) -> str | None:
    """The character whose pieces are labels in their own right, if there is one."""
    if all(re.fullmatch(r"-?\d+(,[05]0?)?", cell) for cell in distinct) and all(
        cell.endswith((",0", ",5", "0")) for cell in distinct if "," in cell
    ):
        return None  # ratings with a decimal comma
    alone = set(map(names.plain, distinct))
    unclear = []
    for sep, needed in _SEPARATORS.items():
        # A sign at the end, as in B1+, joins nothing.
        joined = [cell for cell in distinct if sep in cell.strip(sep + " ")]
        groups = [{*map(names.plain, cell.split(sep))} - {""} for cell in joined]
        if not (uses := Counter(piece for group in groups for piece in group)):
            continue
        standing = sum(n for piece, n in uses.items() if piece in alone) / uses.total()
        shared = sum(n for p, n in uses.items() if p in alone or n > 1) / uses.total()
        if needed is None:
            if len(joined) > 1 and standing > (0.8 if len(joined) < 20 else 0.6):
                return sep
        elif shared > needed:
            return sep
        if needed or standing > 0.5:
            unclear.append(
                f"{joined[0]!r} was taken as one label. If it is several, use "
                f"--label-sep {sep!r}; if not, --label-sep none."
            )
    table.notes += unclear[:1]
    return None
