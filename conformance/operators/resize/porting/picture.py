"""A picture of the differences: for each call, the user's output, the call's, and where the two differ."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from conformance.operators.resize.case import describe_method
from conformance.operators.resize.porting.gaps import Gap, Measured, Yardstick
from reference.names import Array

_PANEL = 448  # pixels: the longer side of each of the three
_MARGIN, _CAPTION = 12, 40
_WHITE = 255


def _panel(planes: Array) -> Any:
    """Of channels, height and width. Each of its pixels is one of the array's, so that no filter hides a gap."""
    from PIL import Image

    levels = np.clip(np.rint(planes), 0, _WHITE).astype(np.uint8)
    image = Image.fromarray(np.moveaxis(levels, 0, -1) if len(levels) == 3 else levels[0])
    zoom = _PANEL / max(image.size)
    return image.resize([max(round(side * zoom), 1) for side in image.size], Image.Resampling.NEAREST)


def _largest_in_each_cell(planes: Array) -> Array:
    """Shrunk by a whole factor to fit a panel, without losing the pixels that differ most."""
    factor = math.ceil(max(planes.shape[1:]) / _PANEL)
    for axis in (1, 2):
        planes = np.maximum.reduceat(planes, np.arange(0, planes.shape[axis], factor), axis)
    return planes


def _row(framework: str, measured: Measured, yardstick: Yardstick) -> list[tuple[str, Any]]:
    dtype, theirs = "float32", yardstick.in_float32
    if isinstance(measured.uint8, Gap) and not isinstance(yardstick.in_uint8, str):
        dtype, theirs = "uint8", yardstick.in_uint8
    difference = np.abs(measured.output.astype(np.float64) - theirs)[0].max(axis=0, keepdims=True)
    white = max(float(difference.max()), 1.0)
    return [
        (f"your call\nin {dtype}", _panel(theirs[0])),
        (f"{framework}\n{describe_method(measured.case.method)}", _panel(measured.output[0])),
        (
            f"the largest difference among the channels\nblack is 0, and white {white:.3g} of 255",
            _panel(_largest_in_each_cell(difference) * _WHITE / white),
        ),
    ]


def picture_of(calls: Mapping[str, Sequence[Measured]], yardstick: Yardstick) -> bytes:
    """A PNG file. `calls` are by framework, and there is at least one."""
    from PIL import Image, ImageDraw

    rows = [_row(framework, measured, yardstick) for framework in calls for measured in calls[framework]]
    _, first_panel = rows[0][0]
    row_height, column_width = _CAPTION + first_panel.height + _MARGIN, _PANEL + _MARGIN
    page = Image.new("RGB", (_MARGIN + len(rows[0]) * column_width, _MARGIN + len(rows) * row_height), "white")
    pen = ImageDraw.Draw(page)
    for row, panels in enumerate(rows):
        for column, (caption, panel) in enumerate(panels):
            left, top = _MARGIN + column * column_width, _MARGIN + row * row_height
            pen.multiline_text((left, top), caption, fill="black", font_size=14)
            page.paste(panel, (left, top + _CAPTION))
    file = io.BytesIO()
    page.save(file, "PNG")
    return file.getvalue()
