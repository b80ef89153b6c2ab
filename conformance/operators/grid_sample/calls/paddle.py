"""paddle.nn.functional.grid_sample."""

from typing import Any

from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
MODES = {"nearest": "nearest", "linear": "bilinear"}


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.grid_sample(t, grid, **arguments)


def grid_sample_of_features(t: Any, grid: Any, **arguments: Any) -> Any:
    """As inside a network, where the input has a gradient too."""
    t.stop_gradient = False
    return grid_sample(t, grid, **arguments)


def arguments_of(case: GridSampleCase) -> dict[str, Any]:
    """They are also the attributes of the operator that Paddle exports."""
    require(case.mode in MODES, f"its grid_sample has no {case.mode}")
    require(case.layout == "NCHW", "its grid_sample takes channels first only")
    aligned = case.coordinates == "align_corners"
    return {"mode": MODES[case.mode], "padding_mode": case.padding, "align_corners": aligned}


def recipe(framework: Paddle, case: GridSampleCase, backward: bool) -> Recipe:
    # Asked for the grid's gradient alone, it crashes. The identity, from which a spatial transformer starts on a plain
    # image, makes that call. The other grids ask for both gradients, so that the values are checked too.
    wants_both = backward and case.gradient_of == "grid" and case.points != "identity"
    function = grid_sample_of_features if wants_both else grid_sample
    return framework.around(step(function, **arguments_of(case)), case, backward)
