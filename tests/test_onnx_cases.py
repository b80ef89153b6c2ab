"""The reference against the node tests of the installed onnx package."""

import importlib

import numpy as np

import reference
from tests.conftest import needs


def onnx_cases(operator):
    needs(module="onnx")
    from onnx import helper
    from onnx.backend.test.case import node as collected

    importlib.import_module(f"onnx.backend.test.case.node.{operator.lower()}")  # which records its cases
    for case in collected._NodeTestCases:
        node, *others = case.model.graph.node  # an operator that is a function also has cases with its body written out
        if node.op_type == operator and not others:
            (inputs, (output,)), values = (
                case.data_sets[0],
                {a.name: helper.get_attribute_value(a) for a in node.attribute},
            )
            attributes = {name: value.decode() if isinstance(value, bytes) else value for name, value in values.items()}
            given = iter(inputs)
            yield case.name, [next(given) if name else None for name in node.input], attributes, output


def spatial(values, axes, default):
    return [dict(zip(axes, values, strict=True)).get(axis, default[axis]) for axis in (2, 3)]


def test_every_resize_case():
    cases = list(onnx_cases("Resize"))
    assert len(cases) >= 39
    for name, inputs, attributes, output in cases:
        x, roi, scales, sizes = [*inputs, None, None, None][:4]
        axes = [axis % 4 for axis in attributes.get("axes", range(4))]
        options = {
            "mode": attributes.get("mode", "nearest"),
            "coordinates": attributes.get("coordinate_transformation_mode", "half_pixel"),
            "rounding": attributes.get("nearest_mode", "round_prefer_floor"),
            "cubic_a": attributes.get("cubic_coeff_a", -0.75),
            "exclude_outside": bool(attributes.get("exclude_outside")),
            "antialias": bool(attributes.get("antialias")),
            "extrapolation": attributes.get("extrapolation_value", 0),
            "keep_aspect_ratio_policy": attributes.get("keep_aspect_ratio_policy", "stretch"),
        }
        if roi is not None:
            options["roi"] = spatial(roi[: len(axes)], axes, [0] * 4) + spatial(roi[len(axes) :], axes, [1] * 4)
        if sizes is None:
            options["scale"] = spatial(scales, axes, [1] * 4)
        else:
            options["size"] = spatial(sizes, axes, x.shape)
        np.testing.assert_allclose(reference.resize(x, **options), output, rtol=2e-6, atol=2e-6, err_msg=name)


def test_every_reshape_case():
    cases = list(onnx_cases("Reshape"))
    assert len(cases) >= 10
    for name, (x, target), attributes, output in cases:
        result = reference.reshape(x, target, allow_zero=bool(attributes.get("allowzero")))
        np.testing.assert_array_equal(result, output, err_msg=name, strict=True)
