import json

import pytest

from conformance import Case
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.ids import spell
from conformance.errors import InputError
from conformance.hosts.answers import NoResult, Status
from conformance.operators.resize.calls.translating import same_methods
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.catalogue import all_methods
from conformance.operators.resize.porting.answers import Agreement, answer, code_for, outputs
from conformance.operators.resize.porting.input_kinds import InputKind
from conformance.operators.resize.porting.question import pose
from conformance.operators.resize.porting.reading import read_call
from tests.conftest import needs_backend

# What an adapter writes and the reader refuses, by the words that name it in the refusal.
WRITTEN_BUT_NOT_READ = (
    "antialias together with align_corners",
    "scale_and_translate",
    "'area' ignores data_format",
    "'linear'",
    "scale_factor with 'area'",
    "box is not read",
)


def question_of(call, shape=None, framework=None, input_kind=None):
    return pose(read_call(call, framework, input_kind).meaning, shape)


@pytest.mark.parametrize("sizing", [{"size": "8x4"}, {"scale": "2x0.5"}, {"scale": "1.25x0.7"}], ids=str)
@pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_a_call_that_an_adapter_writes_reads_back_or_is_refused_by_name(framework, layout, sizing):
    read, kind = 0, InputKind.TENSOR if framework == "torchvision" else None
    for method in all_methods():
        case = Case(shape="1x3x5x10", layout=layout, **sizing, **method._asdict())
        try:
            back = question_of(code_for(framework, case), spell(case.shape), input_kind=kind).cases[0]
        except NotImplementedError:
            continue
        except InputError as refusal:
            assert any(words in str(refusal) for words in WRITTEN_BUT_NOT_READ), case.id
            continue
        assert back.method in same_methods(case)
        assert back.size == case.size
        assert back.scale in (None, case.scale)
        read += 1
    assert read >= 4 or "scale" in sizing


@pytest.mark.parametrize(
    ("call", "framework", "meaning"),
    [
        ("F.interpolate(x, scale_factor=2)", None, "nearest, asymmetric, floor"),
        ("nn.Upsample(None, 2, 'bilinear', True),", None, "linear, align_corners"),
        ("return F.interpolate(x, size=resized_shape(x), mode='bilinear')", None, "linear, half_pixel"),
        ("F.interpolate(self.downsample(x), size, mode='area')", None, "adaptive"),
        ("tf.image.resize(x, [h, w])", None, "linear, half_pixel"),
        ("mask.resize(size, Image.NEAREST)", None, "nearest, half_pixel, round_prefer_ceil"),
        ("ImageOps.exif_transpose(img).resize(size, 0)", None, "nearest, half_pixel, round_prefer_ceil"),
        ("Compose([Resize(8, InterpolationMode.NEAREST), ToTensor()])", None, "nearest, half_pixel, round_prefer_ceil"),
        ("cv2.resize(exposure.rescale_intensity(img), None, fx=1 / 2.5, fy=1 / 2.5)", None, "linear, half_pixel"),
        ("tf.image.resize_bilinear(x, size)", None, "linear, asymmetric"),
        ("jax.image.resize(x, shape, 'bilinear')", None, "linear, half_pixel, exclude_outside, antialias"),
        ("Image.open(path).convert('RGB').resize(size, Image.NEAREST)", None, "nearest, half_pixel, round_prefer_ceil"),
        (
            "helper.make_node('Resize', ['X', 'roi', 'scales', 'sizes'], ['Y'], mode='linear')",
            None,
            "linear, half_pixel",
        ),
        ("Resize(mode='cubic', cubic_coeff_a=-0.5)", None, "cubic, half_pixel, a=-0.5"),
        ("RESIZE_BILINEAR(align_corners=True)", None, "linear, align_corners"),
        ("tfl.resize_nearest_neighbor(x, size)", None, "nearest, asymmetric, floor"),
        ("ov.opset13.interpolate(x, size, 'linear_onnx', 'sizes')", None, "linear, half_pixel"),
        ("interpolate(x, size, mode='bicubic')", "torch", "cubic, half_pixel, a=-0.75"),
        ("nnf.interpolate(x, size, mode='area')", "torch", "adaptive"),
        ("F.interpolate(x, size, mode='bilinear', align_mode=1)", "paddle", "linear, asymmetric"),
        ("nn.Upsample(size, None, 'bilinear', False, 1)", "paddle", "linear, asymmetric"),
        ("resize(x, size)", "tensorflow", "linear, half_pixel"),
        ("v1.image.resize(x, size)", "tensorflow", "linear, asymmetric"),
        ("resize(x, size, interpolation=cv2.INTER_AREA)", "opencv", "area"),
        ("self.photo.resize(size)", "pillow", "cubic, half_pixel, a=-0.5, exclude_outside, antialias"),
        ("ResizeBilinearOptionsT(False, True)", "litert", "linear, half_pixel"),
    ],
)
def test_calls_as_people_write_them(call, framework, meaning):
    assert describe_method(question_of(call, framework=framework).cases[0].method) == meaning


@pytest.mark.parametrize(
    ("call", "framework", "message"),
    [
        ("not python", None, "one Python call"),
        ("x" + ".a" * 1900 + "()", None, "one Python call"),
        ("resize(x)", None, "--from"),
        ("self.resize(img, Image.NEAREST)", None, "--from"),
        ("v2.Resize((8, 8))(tv_tensors.Mask(m))", None, "not resized as an image is"),
        ("T.Resize((8, 8))(Image.open(p).convert('P'))", None, "mode that changes"),
        ("v2.Compose([v2.Resize(8, 'nearest'), v2.ToTensor()])", None, "--input pil or --input tensor"),
        ("ImageOps.fit(img.resize((9, 9)), (8, 8))", None, "two resizes"),
        ("Image.open(p).reduce(2).resize((8, 8))", None, "two resizes"),
        ("ndimage.zoom(x, (1e308, 1e308))", None, "too large"),
        ("F.interpolate(x, scale_factor=1 / 0)", None, "write its value out"),
        ("TF.resize(x, size)", "torch", "belongs to torchvision"),
        ("np.resize(x, (4, 4))", "pillow", "np.resize is not a function"),
        ("cv2.resize(x, (4, 4))", "pillow", "belongs to opencv"),
        ("tf1.image.resize(x, size)", "tensorflow", "tf1.image.resize is not a function"),
        ("opset4.interpolate(x, size, attributes)", "openvino", "opset4.interpolate is not a function"),
        ("Resize((224, 224))", None, "0 arguments by position"),
        ("cv2.pyrDown(cv2.resize(x, size))", None, "two resizes, cv2.resize and cv2.pyrDown"),
        ("F.interpolate(x, 4, mode=chosen)", None, "write its value out"),
        ("F.interpolate(x, 4, mode=cfg.bilinear)", None, "in place of cfg.bilinear"),
        ("F.interpolate(x, 4, align_corner=True)", None, "did you mean 'align_corners'"),
        ("F.interpolate(x, 4, size=4)", None, "size is given twice"),
        ("F.interpolate(x, *sizes)", None, "sizes hides arguments"),
        ("F.interpolate(x, 4, **options)", None, "options hides arguments"),
        ("F.interpolate(x, size=self.size, scale_factor=2)", None, "not both"),
        ("F.interpolate(x, scale_factor=(2, s))", None, "write its value out"),
        ("F.interpolate(x, scale_factor=1e999)", None, "positive number"),
        ("tf.image.resize(x, size, preserve_aspect_ratio=True)", None, "write out the size"),
        ("tf.compat.v1.image.resize_area(x, size, True)", None, "area with align_corners"),
        ("transforms.Resize(8, InterpolationMode.NEAREST)", None, "--input pil or --input tensor"),
        ("transforms.Resize(8, 'bicubic')", None, "only transforms.v2 takes its name"),
        ("transforms.RandomResizedCrop(224)", None, "not a function that port knows"),
        ("layers.Resizing(8, 8, crop_to_aspect_ratio=True)", None, "it crops the image first"),
        ("keras.layers.Rescaling(1 / 255)", None, "not a function that port knows"),
        ("skimage.transform.resize(x, (8, 8), anti_aliasing_sigma=2)", None, "a blur of another width"),
        ("skimage.transform.downscale_local_mean(x, (2, 2))", None, "not a function that port knows"),
        ("ndimage.zoom(x, 2, prefilter=False)", None, "without the prefilter"),
        ("ndimage.rotate(x, 45)", None, "not a function that port knows"),
        ("img.thumbnail((8, 8))", None, "not a function that port knows"),
        ("cv2.resize(x, size, fx=2, fy=2)", None, "only if dsize is empty"),
        ("cv2.resize(x, None, fx=s, fy=s)", None, "write its value out"),
        ("img.resize(size, box=(0, 0, 4, 4))", None, "box is not read"),
        ("img.resize(size, reducing_gap=2.0)", None, "reducing_gap is not read"),
        ("img.convert('P').crop(box).resize(size)", None, "mode that changes"),
        ("F.resize(img, [8, 8])", "opencv", "belongs to torchvision"),
        ("F.interpolate(x, size, align_mode=1)", None, "add --from paddle"),
        ("make_node('Resize', ['x', 'scales'], ['y'], mode='linear')", None, "opset 10"),
        ("make_node('Resize', ['x', '', 'scales'], ['y'])", None, "its scales decide"),
        ("Resize(keep_aspect_ratio_policy='not_larger')", None, "keep_aspect_ratio_policy is not read"),
        ("Resize(coordinate_transformation_mode='tf_crop_and_resize')", None, "tf_crop_and_resize"),
        ("Resize(axes=[3, 2])", None, "axes .3, 2. is not read"),
        ("Resize(); constants = {'scales': [1, 2, 2, 2]}", None, "keep the batch and the channels"),
        ("Resize(); constants = {'scales': np.array([1, 1, 1.5, 1.5], np.int64)}", None, "write its value out"),
        ("ops.interpolate(x, scales, 'nearest', 'scales')", None, "scales decides"),
        ("ops.interpolate(x, size, 'nearest', 'sizes', pads_end=[0, 0, 1, 1])", None, "pads_end is not read"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_calls_that_cannot_be_read(call, framework, message):
    with pytest.raises(InputError, match=message):
        question_of(call, framework=framework)


@pytest.mark.parametrize(
    ("call", "shape", "size", "layout"),
    [
        ("jax.image.resize(x, (1, 64, 48, 3), 'linear')", None, (64, 48), "NHWC"),
        ("jax.image.resize(x, (b, c, 64, 48), 'linear')", None, (64, 48), "NCHW"),
        ("jax.image.resize(x, (64, 48), 'linear')", None, (64, 48), "HW"),
        ("jax.image.resize(x, (1, 64, 48, 32), 'linear')", "1x32x8x8", (64, 48), "NHWC"),
        ("jax.image.resize(x, (1, 64, 48, 32), 'linear')", None, None, "NCHW"),
        ("jax.image.resize(x, (1, 3, 64, w), 'linear')", None, None, "NCHW"),
        ("Resize(); constants = {'sizes': [1, 64, 48, 32]}", None, (48, 32), "NCHW"),
        ("schema.ResizeBilinearOptionsT()\nsecond_input = [64, 48]", None, (64, 48), "NHWC"),
        ("F.interpolate(x, size=(64, w))", None, None, "NCHW"),
        ("F.interpolate(x, size=[2 * 32 - 1] * 2)", None, (63, 63), "NCHW"),
        ("transforms.Resize(int(224 / 0.875))", "1x3x50x100", (256, 512), "NCHW"),
        ("F.interpolate(x, size=64, mode='linear')", None, (64,), "NCHW"),
        ("F.interpolate(x, scale_factor=1/64)", None, (2, 2), "NCHW"),
    ],
)
def test_a_size_is_the_users_only_where_the_call_shows_it(call, shape, size, layout):
    question = question_of(call, shape)
    own_size = question.cases[0].size if question.given.size else None
    assert (own_size, question.meaning.input_axes) == (size, layout)


def test_a_target_that_fails_or_dies_at_the_users_size_is_not_the_same(real):
    question = question_of("cv2.resize(img, (4, 4))", "1x1x9x9")
    good = outputs(question.cases, real("opencv"))
    error = NoResult(Status.ERROR, "RuntimeError: too wide")
    crash = NoResult(Status.CRASH, "signal 11", fatal=True)

    failed = answer("torch", question.cases, good, [error, *good[1:]], question.given)
    assert (failed.answer, failed.code) == (Agreement.NOT_EXPRESSIBLE, "")
    assert failed.reason == "9x9→4x4: RuntimeError: too wide"
    died = answer("torch", question.cases, good, [crash, *good[1:]], question.given)
    assert (died.answer, died.finished) == (Agreement.UNCHECKED, False)
    died_elsewhere = answer("torch", question.cases, good, [*good[:-1], crash], question.given)
    assert (died_elsewhere.answer, died_elsewhere.finished) == (Agreement.SAME_EXCEPT, False)


@pytest.mark.parametrize(
    ("call", "shape", "trap"),
    [
        ("cv2.resize(img, size, cv2.INTER_AREA)", None, "Write interpolation=cv2.INTER_AREA"),
        ("cv2.resize(img, size, interpolation=Image.BILINEAR)", None, "It is 2, which here means INTER_CUBIC"),
        ("img.resize(size, cv2.INTER_LINEAR)", None, "It is 1, which here means LANCZOS"),
        ("cv2.resize(img, (height, width))", None, "width"),
        ("img.resize((8, 8))", None, "default filter is BICUBIC"),
        ("transforms.Resize(256)", None, "the shorter side"),
        ("cv2.resize(img, (224, 224))", "1x3x480x640", "without antialias"),
        ("ndimage.zoom(x, 2)", None, "aligns the corners"),
        ("skimage.transform.resize(x, (8, 8), order=0)", None, "mixes the labels of a mask"),
    ],
)
def test_a_trap_is_pointed_out(call, shape, trap):
    assert any(trap in told for told in question_of(call, shape).traps)


@pytest.mark.parametrize("arguments", ["0, 0, 0, cv2.INTER_AREA", "dst=internal_buffer", "None"])
def test_a_sound_call_has_no_trap(arguments):
    assert question_of(f"cv2.resize(img, (320, 320), {arguments})", "1x3x640x640").traps == []


def test_a_plain_call_has_no_trap():
    assert question_of("cv2.resize(img, (width, height), interpolation=cv2.INTER_AREA)").traps == []


def test_the_three_answers(cli):
    targets = ("litert", "onnxruntime", "pillow")
    for name in ("torch", *targets):
        needs_backend(name)
    options = [word for name in targets for word in ("--to", name)]
    done = cli("port", "F.interpolate(x, size=(20, 30))", "--json", *options)
    answers = {result["framework"]: result for result in json.loads(done.stdout)["answers"]}
    assert [answers[name]["answer"] for name in targets] == [
        "the same",
        "the same except at these sizes",
        "not expressible",
    ]
    assert "14x14→2x2" in answers["onnxruntime"]["exceptions"]["it picks other pixels"]
    assert "nearest_mode='floor'" in answers["onnxruntime"]["code"]
