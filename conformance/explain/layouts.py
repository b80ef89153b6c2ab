"""What a kernel sees that takes an array's memory for that of another layout or shape."""

from reference.names import Array, channels_first, in_layout, shape_in_layout

OTHER_LAYOUT = {"NCHW": "NHWC", "NHWC": "NCHW"}


def same_memory(array: Array, layout: str, shape: tuple[int, ...], new_layout: str) -> Array:
    """The memory of an array that lies in `layout`, taken for that of another. Both have their channels second."""
    return channels_first(in_layout(array, layout).reshape(shape_in_layout(shape, new_layout)), new_layout)


def read_as_other_layout(array: Array, layout: str) -> Array:
    """The input of a kernel that assumes the other layout."""
    return same_memory(array, layout, array.shape, OTHER_LAYOUT[layout])


def written_as_other_layout(result: Array, layout: str) -> Array:
    """What the caller finds where such a kernel has written its result."""
    return same_memory(result, OTHER_LAYOUT[layout], result.shape, layout)
