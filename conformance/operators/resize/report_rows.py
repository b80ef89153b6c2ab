"""The rows of the compatibility table that a resize counts toward."""

from enum import StrEnum
from functools import cache, lru_cache

from conformance.cases.fields import BACKWARD
from conformance.cases.inputs import DTYPES, VIEWS
from conformance.operators.resize.case import ResizeCase, extent_pairs, fractional
from conformance.reports.features import Feature, Placement
from reference.operators.curves import CURVES
from reference.operators.resize import BOX_MODES, COORDINATES, EDGES, MODES, ROUNDINGS, Method

_PLOTTED_MODES = ("linear", "cubic")
_FLAG_SETTINGS = ("align_mode 0", "align_mode 1", "align_corners")
_SIZINGS = _BY_SIZE, _BY_SCALE, _KEEPING_ASPECT = "by size", "by scale", "by size, keeping the aspect ratio"


class Section(StrEnum):
    METHOD = "Mode and convention"
    FLAGS = "Align flags"
    OPSET = "ONNX's older opsets"
    TYPE = "Type"
    LAYOUT = "Layout"
    DIRECTION = "Direction"
    RANK = "Rank"
    SIZING = "Sizing"


def placement(case: ResizeCase) -> Placement:
    if case.paddle_call:
        call = _flags_row(case.mode, "align_corners" if case.align_corners else f"align_mode {case.align_mode}")
    elif case.opset:
        call = Feature(Section.OPSET.value, (case.opset, MODES.index(case.mode)), f"{case.mode}, opset {case.opset}")
    else:
        call = _method_row(case.method)
    storage = _type_row(case.dtype, case.input_scale is not None), _layout_row(case.layout, case.view)
    features = (call, *storage, *_rows(case.direction, len(case.shape), _sizing(case)))
    plotted = case.mode in _PLOTTED_MODES and not case.backward
    return Placement(
        features,
        longest_axis=max(*case.shape[2:], *case.size),
        plotted=plotted,
        mode=f"{case.mode} with antialias" if case.antialias else case.mode,
        convention="" if case.mode in BOX_MODES else case.coordinates,
        sizing=_sizing(case),
        telling=_tells_methods_apart(case),
    )


def _tells_methods_apart(case: ResizeCase) -> bool:
    """Where each axis is copied, or has one pixel on a side, almost any method gives the same."""
    return fractional(case) or any(n != m and 1 not in (n, m) for n, m in extent_pairs(case))


def _sizing(case: ResizeCase) -> str:
    if case.keep_aspect_ratio_policy != "stretch":
        return _KEEPING_ASPECT
    return _BY_SCALE if case.sizing_scale else _BY_SIZE


def _flags_row(mode: str, setting: str) -> Feature:
    return Feature(Section.FLAGS.value, (MODES.index(mode), _FLAG_SETTINGS.index(setting)), f"{mode}, {setting}")


@lru_cache(maxsize=1024)
def _method_row(method: Method) -> Feature:
    order = [MODES.index(method.mode)]
    words = [f"{method.mode} with antialias" if method.antialias else method.mode]
    if method.mode not in BOX_MODES:
        order += [method.antialias, list(COORDINATES).index(method.coordinates)]
        words.append(method.coordinates)
    if method.mode == "nearest":
        order.append(ROUNDINGS.index(method.rounding))
        words.append(method.rounding)
    if method.mode in CURVES:
        order += [method.blur, list(EDGES).index(method.edges)]
    if method.blur:
        words.append("after a blur")
    if method.edges != "repeat":
        words.append(f"edges: {method.edges}")
    return Feature(Section.METHOD.value, tuple(order), ", ".join(words))


@cache
def _type_row(dtype: str, quantised: bool) -> Feature:
    return Feature(Section.TYPE.value, (quantised, DTYPES.index(dtype)), f"{dtype}, quantised" if quantised else dtype)


@cache
def _layout_row(layout: str, view: str | None) -> Feature:
    if view:
        return Feature(Section.LAYOUT.value, (VIEWS.index(view),), f"{view} view")
    channels = "first" if layout == "NCHW" else "last"
    return Feature(Section.LAYOUT.value, (), f"{layout} (channels {channels})")


@cache
def _rows(direction: str, rank: int, sizing: str) -> tuple[Feature, ...]:
    return (
        Feature(Section.DIRECTION.value, (direction == BACKWARD,), direction),
        Feature(Section.RANK.value, (), f"rank {rank} ({rank - 2}-D)"),
        Feature(Section.SIZING.value, (_SIZINGS.index(sizing),), sizing),
    )
