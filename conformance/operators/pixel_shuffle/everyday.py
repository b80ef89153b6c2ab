"""The shuffles that people make."""

from conformance.operators.pixel_shuffle.case import CRD, DCR, DEPTH_TO_SPACE, SPACE_TO_DEPTH
from conformance.reports.everyday import TRAITS_OF_IMAGES, Everyday, EverydayCall, Trait

_SIZES = [{"shape": (1, 12, 32, 32), "block": 2}]
_CHECKS = [
    {"shape": (batch, channels, 12, 24), "block": block}
    for batch, channels, block in ((1, 4, 2), (1, 12, 2), (2, 8, 2), (1, 27, 3), (2, 16, 4))
]
_SPELLINGS = {
    (DEPTH_TO_SPACE, CRD): ("PixelShuffle", 'nn.PixelShuffle, ONNX\'s DepthToSpace with mode="CRD"'),
    (DEPTH_TO_SPACE, DCR): ("depth_to_space", "tf.nn.depth_to_space, the default of ONNX's DepthToSpace"),
    (SPACE_TO_DEPTH, CRD): ("PixelUnshuffle", 'nn.PixelUnshuffle, ONNX\'s SpaceToDepth with mode="CRD"'),
    (SPACE_TO_DEPTH, DCR): ("space_to_depth", "tf.nn.space_to_depth, the default of ONNX's SpaceToDepth"),
}
_TRAITS = (
    Trait("the block is 1", lambda case: case.block == 1, unusual=True),
    Trait("the block is over 2", lambda case: case.block > 2),
    Trait("the input is empty", lambda case: 0 in case.shape, unusual=True, special=True),
    *TRAITS_OF_IMAGES,
)


def everyday_shuffles(op: str) -> Everyday:
    calls = [
        EverydayCall(name, known_as, {"op": op, "order": order}, _SIZES)
        for (its_op, order), (name, known_as) in _SPELLINGS.items()
        if its_op == op
    ]
    return Everyday(calls, lambda case: case.order, _TRAITS, _CHECKS)
