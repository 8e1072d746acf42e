"""A figure with controls, and a frame for every setting of them."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure

from course_lib._wording import check_choice
from course_lib.plots.play.marks import Control, Frame, Panel
from course_lib.plots.play.still import draw, notebook_output


@dataclass(frozen=True, repr=False)
class Scene:
    """A figure that has a frame for each setting of its controls."""

    controls: list[Control]
    panels: list[Panel]
    # In the order of itertools.product over the controls' values.
    frames: list[Frame]
    start: tuple[int, ...]

    def at(self, *settings: float | str) -> Self:
        """The scene with its controls set, in order. A slider takes its nearest value."""
        if len(settings) != len(self.controls):
            labels = ", ".join(control.label for control in self.controls)
            raise ValueError(f"Give one setting for each of: {labels}.")
        return replace(self, start=tuple(map(_position, self.controls, settings)))

    @property
    def frame(self) -> Frame:
        """The frame for the present settings."""
        sizes = [len(control.values) for control in self.controls]
        return self.frames[np.ravel_multi_index(self.start, sizes)]

    def still(self) -> Figure:
        """The present frame, drawn by matplotlib."""
        return draw(self.panels, self.frame, self._settings())

    def _settings(self) -> str:
        chosen = zip(self.controls, self.start, strict=True)
        return ",  ".join(f"{c.label}: {c.names[position]}" for c, position in chosen)

    def __repr__(self) -> str:
        return f"<Scene at {self._settings()}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        controls = [
            {
                "label": control.label,
                "names": control.names,
                "slider": not isinstance(control.values[0], str),
            }
            for control in self.controls
        ]
        data = asdict(self) | {"kind": "scene", "controls": controls}
        return notebook_output(self.still(), data)


def _position(control: Control, setting: float | str) -> int:
    if isinstance(control.values[0], str):
        check_choice(control.label, setting, control.names)
        return control.names.index(str(setting))
    if isinstance(setting, str) or not np.isfinite(setting):
        raise ValueError(f"{control.label} must be a finite number, not {setting!r}.")
    return int(np.argmin(abs(np.asarray(control.values) - setting)))
