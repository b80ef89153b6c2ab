"""Correct kernels for depth_to_space and space_to_depth, which share no code with the reference, and planted faults."""

import itertools
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from conformance.verdicts.changes import Change

OTHER = {"DCR": "CRD", "CRD": "DCR", "NCHW": "NHWC", "NHWC": "NCHW"}


class Kernel:
    """A subclass has `move`, which takes and gives arrays in the call's layout."""

    FEATURES = frozenset(("depth_to_space", "space_to_depth", "strided", "int16"))

    def forward(self, case, x):
        return self.run(case, x, to_space=case.op == "depth_to_space")

    def backward(self, case, x, dy):
        return self.run(case, dy, to_space=case.op != "depth_to_space")

    def run(self, case, array, to_space):
        call = SimpleNamespace(to_space=to_space, block=case.block, order=case.order, layout=case.layout)
        if call.block < 1:
            raise ValueError("the block must be positive")
        _, channels, height, width = extents_of(array, call.layout)
        if channels % call.block**2 if to_space else height % call.block or width % call.block:
            raise ValueError("the input does not hold whole blocks")
        return self.move(call, array)


def extents_of(array, layout):
    return tuple(array.shape[layout.index(axis)] for axis in "NCHW")


def result_for(call, array):
    n, c, h, w = extents_of(array, call.layout)
    b = call.block
    extents = (n, c // b // b, h * b, w * b) if call.to_space else (n, c * b * b, h // b, w // b)
    return np.zeros([extents["NCHW".index(axis)] for axis in call.layout], array.dtype)


class BySlices(Kernel):
    """One strided copy for each place in a block."""

    def place(self, call, row, column):
        return row * call.block + column

    def move(self, call, array):
        result = result_for(call, array)
        deep, wide = (array, result) if call.to_space else (result, array)
        if call.layout == "NHWC":
            deep, wide = np.moveaxis(deep, 3, 1), np.moveaxis(wide, 3, 1)
        b, count = call.block, wide.shape[1]
        for row, column in itertools.product(range(b), repeat=2):
            place = self.place(call, row, column)
            planes = deep[:, place * count : (place + 1) * count] if call.order == "DCR" else deep[:, place :: b * b]
            pixels = wide[:, :, row::b, column::b]
            np.copyto(*((pixels, planes) if call.to_space else (planes, pixels)))
        return result


class ByOffsets(Kernel):
    """As on a GPU: each output element works out the offset that it reads."""

    def offsets(self, call, array, result):
        n, c, h, w = (np.indices(result.shape, sparse=True)[call.layout.index(axis)] for axis in "NCHW")
        b = call.block
        count = extents_of(result if call.to_space else array, call.layout)[1]
        if call.to_space:
            place = h % b * b + w % b
            index = n, place * count + c if call.order == "DCR" else c * b * b + place, h // b, w // b
        else:
            place, channel = divmod(c, count) if call.order == "DCR" else divmod(c, b * b)[::-1]
            index = n, channel, h * b + place // b, w * b + place % b
        offset = 0
        for axis, extent in zip(call.layout, array.shape, strict=True):
            offset = offset * extent + index["NCHW".index(axis)]
        return offset

    def move(self, call, array):
        return array.ravel()[self.offsets(call, array, result_for(call, array))]


CORRECT = {"by slices": BySlices(), "by offsets": ByOffsets()}
right = BySlices().move
FAULTS = {}


def planted(*truths):
    """Plants a function in the place of `move`. `truths` are the changes that may be given as its diagnosis."""

    def plant(move):
        kernel = BySlices()
        kernel.move = move
        FAULTS[move.__name__] = SimpleNamespace(kernel=kernel, truths=truths)
        return move

    return plant


def altered(call, **fields):
    return SimpleNamespace(**vars(call) | fields)


def channels_second(array, call):
    return np.moveaxis(array, call.layout.index("C"), 1)


def in_other_layout(array, layout):
    """The same memory, with the shape that the tensor would have in the other layout."""
    return array.reshape([array.shape[layout.index(axis)] for axis in OTHER[layout]])


DCR_FOR_CRD = Change.of("shuffle-other-order", used="DCR", asked="CRD")
TRANSPOSED = Change("shuffle-block-transposed")


@planted(DCR_FOR_CRD)
def order_ignored(call, array):
    return right(altered(call, order="DCR"), array)


@planted(Change.of("shuffle-other-order", used="CRD", asked="DCR"))
def other_order_for_a_block_of_3(call, array):
    return right(altered(call, order="CRD") if call.block == 3 else call, array)


class ColumnFirst(BySlices):
    def place(self, call, row, column):
        return column * call.block + row


@planted(TRANSPOSED)
def column_before_row(call, array):
    return ColumnFirst().move(call, array)


@planted(replace(DCR_FOR_CRD, together_with=TRANSPOSED))
def crd_with_its_axes_reversed(call, array):
    return ColumnFirst().move(altered(call, order="DCR"), array) if call.order == "CRD" else right(call, array)


@planted(Change.of("shuffle-other-layout", used="NCHW", asked="NHWC"))
def layout_ignored(call, array):
    if call.layout == "NCHW":
        return right(call, array)
    return in_other_layout(right(altered(call, layout="NCHW"), in_other_layout(array, "NHWC")), "NCHW")


@planted(Change.of("shuffle-other-output-layout", used="NCHW", asked="NHWC"))
def output_left_channels_first(call, array):
    result = right(call, array)
    return channels_second(result, call).reshape(result.shape)


@planted(Change.of("shuffle-other-input-layout", used="NCHW", asked="NHWC"))
def input_read_channels_first(call, array):
    return right(call, np.moveaxis(in_other_layout(array, "NHWC"), 1, 3) if call.layout == "NHWC" else array)


@planted(Change("shuffle-inverted"))
def scatters_where_it_should_gather(call, array):
    result = result_for(call, array)
    result.ravel()[ByOffsets().offsets(call, array, result).ravel()] = array.ravel()
    return result


@planted(Change("shuffle-not-moved"))
def only_reshapes(call, array):
    return array.reshape(result_for(call, array).shape).copy()


@planted(Change("shuffle-extents-exchanged"))
def height_for_width(call, array):
    exchanged = np.swapaxes(array, call.layout.index("H"), call.layout.index("W")).shape
    return right(call, array.reshape(exchanged)).reshape(result_for(call, array).shape)


@planted(Change("shuffle-in-later-images"))
def no_stride_between_images(call, array):
    return right(call, np.broadcast_to(array[:1], array.shape))


@planted(Change.of("shuffle-in-last-lines", lines="columns"))
def no_tail_after_64_columns(call, array):
    result = right(call, array)
    lines = channels_second(result, call)
    lines[..., lines.shape[3] // 64 * 64 or lines.shape[3] :] = 0
    return result


@planted(Change.of("shuffle-in-last-lines", lines="channels"), Change("at-end-of-buffer"))
def no_tail_after_64_channels(call, array):
    result = right(call, array)
    lines = channels_second(result, call)
    lines[:, lines.shape[1] // 64 * 64 or lines.shape[1] :] = 0
    return result


@planted(Change.of("shuffle-in-last-lines", lines="channels"), Change.of("shuffle-in-last-lines", lines="rows"))
def offsets_in_16_bits(call, array):
    return array.ravel()[ByOffsets().offsets(call, array, result_for(call, array)) % 2**16]


@planted(Change("zero-loses-sign"))
def adds_to_zeros(call, array):
    return result_for(call, array) + right(call, array)


@planted(Change.of("narrow-result", dtype="float32", stored="float64"))
def doubles_through_float32(call, array):
    return right(call, array.astype(np.float32).astype(np.float64) if array.dtype == np.float64 else array)


@planted(Change("view-mishandled"))
def transposed_view_taken_for_dense(call, array):
    return right(call, array.ravel("K").reshape(array.shape))


class GradientInOtherOrder(BySlices):
    def backward(self, case, x, dy):
        return super().backward(SimpleNamespace(op=case.op, block=case.block, order="DCR", layout=case.layout), x, dy)


FAULTS["gradient_ignores_order"] = SimpleNamespace(kernel=GradientInOtherOrder(), truths=(DCR_FOR_CRD,))


class KeepsItsPlan(ByOffsets):
    """It looks its offsets up by all but the block, and only for the call before."""

    key = plan = None

    def offsets(self, call, array, result):
        key = call.to_space, call.order, call.layout, array.shape
        if key != self.key:
            self.key, self.plan = key, super().offsets(call, array, result)
        return self.plan.reshape(result.shape)
