"""The reshape that people make."""

from conformance.reports.everyday import TRAITS_OF_ANY_CALL, Everyday, EverydayCall, Trait

_USUAL_RANK = 4
_CHECKS = [
    {"shape": (2, 3, 4, 6), "target": target} for target in ((2, -1), (2, 3, 24), (-1,), (6, 4, 6), (2, 6, 2, 6))
]

_CALL = EverydayCall(
    "Reshape",
    "torch.reshape, tf.reshape, ONNX's Reshape",
    {"op": "reshape"},
    [{"shape": (1, 3, 32, 32), "target": (1, -1)}],
    not_made_on=("keras", "opencv", "torch+decomposed"),
)
_TRAITS = (
    Trait("the target holds −1", lambda case: -1 in case.target),
    Trait("the target holds 0", lambda case: 0 in case.target, unusual=True),
    Trait("the input is empty", lambda case: 0 in case.shape, unusual=True, special=True),
    Trait("a side is a scalar", lambda case: not (case.shape and case.output_shape), unusual=True),
    Trait(
        f"a side has over {_USUAL_RANK} axes",
        lambda case: max(len(case.shape), len(case.output_shape)) > _USUAL_RANK,
        unusual=True,
    ),
    *TRAITS_OF_ANY_CALL,
)

# A target that comes from a further input is Paddle's call.
EVERYDAY = Everyday([_CALL], lambda case: (case.shape_input, case.shape_tensor), _TRAITS, _CHECKS)
