"""Whether a transform of torchvision's is given a PIL image or a tensor, as far as the code around it shows."""

import ast
from enum import StrEnum

from conformance.operators.resize.porting.values import parts_of

INPUT_KIND = "input kind"  # its place among a call's arguments


class InputKind(StrEnum):
    PIL = "pil"
    TENSOR = "tensor"


_GIVES = {
    **dict.fromkeys(("ToPILImage", "to_pil_image", "open", "fromarray", "convert"), InputKind.PIL),
    **dict.fromkeys(("ToTensor", "PILToTensor", "ToImage", "Normalize", "ConvertImageDtype"), InputKind.TENSOR),
    **dict.fromkeys(("to_tensor", "pil_to_tensor", "to_image", "read_image", "decode_image"), InputKind.TENSOR),
    **dict.fromkeys(("from_numpy", "tensor", "unsqueeze", "permute"), InputKind.TENSOR),
}
_TAKES = {
    **dict.fromkeys(("ToTensor", "PILToTensor"), InputKind.PIL),
    **dict.fromkeys(("ToPILImage", "Normalize", "ConvertImageDtype"), InputKind.TENSOR),
}
# Any other step, such as a Lambda, may turn one kind into the other.
_KEEPS_THE_KIND = ("Random", "CenterCrop", "Pad", "ColorJitter", "Grayscale", "GaussianBlur", "ToDtype")


def _first_that_tells(steps: list[ast.expr], kinds: dict[str, InputKind]) -> InputKind | None:
    for step in steps:
        *module, name = parts_of(step)
        if kinds is _TAKES and name == "ToTensor" and "v2" in module:  # which lets a tensor through
            return None
        if name in kinds or not name.startswith(_KEEPS_THE_KIND):
            return kinds.get(name)
    return None


def input_kind_shown(statement: ast.stmt, call: ast.Call, image: ast.expr | None) -> InputKind | None:
    for node in ast.walk(statement):
        if isinstance(node, ast.List) and call in node.elts:  # the steps of a Compose
            place = node.elts.index(call)
            before, after = node.elts[:place], node.elts[place + 1 :]
            return _first_that_tells(before[::-1], _GIVES) or _first_that_tells(after, _TAKES)
    return _GIVES.get(parts_of(image)[-1]) if isinstance(image, ast.Call) else None
