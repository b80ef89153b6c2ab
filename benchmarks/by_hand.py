"""The suite that a team would write by hand: one pytest item per case, with `onnx.reference` as the oracle."""

import itertools

import numpy as np
import pytest
import torch
from onnx import helper
from onnx.reference import ReferenceEvaluator

from benchmarks.speed import SHAPES, SIZES


@pytest.mark.parametrize(
    ("shape", "size", "mode", "aligned"), list(itertools.product(SHAPES, SIZES, ("linear", "cubic"), (False, True)))
)
def test_resize(shape: list[int], size: list[int], mode: str, aligned: bool) -> None:
    x = np.random.default_rng(0).uniform(-1, 1, shape).astype(np.float32)
    coordinates = "align_corners" if aligned else "half_pixel"
    node = helper.make_node(
        "Resize", ["x", "", "", "sizes"], ["y"], mode=mode, coordinate_transformation_mode=coordinates
    )
    expected = ReferenceEvaluator(node).run(None, {"x": x, "sizes": np.array([*shape[:2], *size])})[0]
    seen = torch.nn.functional.interpolate(torch.from_numpy(x), size, mode=f"bi{mode}", align_corners=aligned)
    np.testing.assert_allclose(seen.numpy(), expected, rtol=1e-4, atol=1e-4)
