"""The size of Pillow and OpenCV, which lists the width before the height."""

import ast
import re
from typing import Any

from conformance.operators.resize.porting.values import COMPUTED, literal, quote

# What gives the height first: a slice of an array's shape, or a pair that starts with a height.
_HEIGHT_FIRST = re.compile(
    r".*\.shape(\[0?:2\]|\[-2:\]|\[:-1\])?"
    r"|[(\[](.*\.shape\[0\].*, .*\.shape\[1\].*|([\w.]*[._])?(h|height), ([\w.]*[._])?(w|width))[)\]]",
    re.IGNORECASE,
)


def height_first(size: Any) -> Any:
    return size if size is COMPUTED else size[::-1]


def traps_of_size(node: ast.expr) -> tuple[str, ...]:
    if _HEIGHT_FIRST.fullmatch(ast.unparse(node)):
        return (f"The size is width first here, and {quote(node)} looks height first.",)
    match literal(node):
        case (int(width), int(height)) if width != height:
            return (f"The size is width first here: the result is {height} high and {width} wide.",)
    return ()
