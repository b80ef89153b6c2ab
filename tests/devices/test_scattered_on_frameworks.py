"""grid_sample and roi_align on torchvision and Paddle-Lite."""

import pytest

from conformance import check
from tests.test_scattered_on_frameworks import crop, has_narrow_positions, warp

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_torchvision_takes_boxes_in_any_order_either_layout_and_views(direction, real):
    for fields in ({"boxes": "other_images"}, {"layout": "NHWC"}, {"view": "stepped"}):
        assert check(crop(direction=direction, **fields), real("torchvision"))["status"] == "pass"


def test_an_image_that_float16_cannot_number_is_not_asked_for(real):
    def status(images):
        case = crop(shape=[images, 1, 2, 2], size=1, boxes="other_images", dtype="float16")
        return check(case, real("torchvision"))["status"]

    assert (status(2049), status(2050)) == ("pass", "unsupported")


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_positions_in_16_bits_explain_a_long_axis(direction, real):
    case = crop(shape=[1, 2, 3, 200], sampling_ratio=2, dtype="float16", direction=direction)
    assert has_narrow_positions(case, real("torchvision"))


@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("mode", ["nearest", "linear"])
def test_paddlelite_warps_with_a_grid_of_the_inputs_extents(mode, padding, real):
    assert check(warp(size=[5, 7], mode=mode, padding=padding), real("paddlelite"))["status"] == "pass"
    assert check(warp(mode=mode, padding=padding), real("paddlelite"))["status"] == "unsupported"


@pytest.mark.parametrize("coordinates", ["half_pixel", "output_half_pixel"])
def test_paddlelite_gets_a_count_for_each_image(coordinates, real):
    assert check(crop(box_count=2, coordinates=coordinates), real("paddlelite"))["status"] == "pass"
