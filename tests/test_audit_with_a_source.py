"""Which nodes of two models are paired, what counts as a change, and what a model's sizes may depend on."""

import json

import pytest

from conformance.errors import InputError
from conformance.exchange.audit.comparing import compare_models
from conformance.models.inputs import Given, ModelInput, completed_from, settled
from tests.conftest import needs

CONSTANTS = """<
    float[4] twice = {1, 1, 2, 2}, float[4] once = {1, 1, 1, 1}, float[4] half = {1, 1, 0.5, 0.5},
    float[4] odd = {1, 1, 1.25, 1.25}, int64[4] twelve = {1, 2, 12, 12}, int64[4] seven = {1, 2, 7, 7},
    int64[4] three = {1, 2, 3, 3}, int64[2] lead = {1, 2}, int64 two = {2}, int64[1] flat = {-1}
>"""
LINEAR, CUBIC = 'Resize<mode = "linear">', 'Resize<mode = "cubic">'
CORNERS = 'Resize<mode = "linear", coordinate_transformation_mode = "align_corners">'
AS_TORCH_WRITES = 'Resize<mode = "linear", coordinate_transformation_mode = "pytorch_half_pixel">'


@pytest.fixture
def saved(tmp_path):
    needs(module="onnx")
    import onnx.parser

    def file(nodes, name="m.onnx", opset=18, inputs="float[1,2,6,6] x"):
        head = f'<ir_version: 8, opset_import: ["" : {opset}, "com.microsoft" : 1]>'
        onnx.save(
            onnx.parser.parse_model(f"{head} g ({inputs}) => (float[] y) {CONSTANTS} {{ {nodes} }}"), tmp_path / name
        )
        return tmp_path / name

    return file


@pytest.fixture
def read(saved, monkeypatch):
    """By folding, unless `run`."""
    from conformance.models.formats import onnx_file

    def model(nodes, run=False, given=None, **options):
        if run:
            needs(module="onnxruntime")
        monkeypatch.setattr(onnx_file, "installed", lambda _: run)
        file = onnx_file.OnnxFile(saved(nodes, **options), (None, None))
        return file.read(settled(file.inputs, given or Given()))

    return model


@pytest.fixture
def compare(read):
    return lambda source, model: compare_models(read(source), read(model), [])


def named(compared):
    return [(one.source and one.source.name, one.node and one.node.name, one.outcome) for one in compared]


@pytest.mark.parametrize(
    ("source", "model", "expected"),
    [
        (f'{LINEAR}(x, "", twice)', f'{AS_TORCH_WRITES}(x, "", "", twelve)', "the same"),
        (f'{LINEAR}(x, "", twice)', f'{CORNERS}(x, "", twice)', "it differs by up to"),
        (f'{LINEAR}(x, "", odd)', f'{LINEAR}(x, "", "", seven)', "it differs by up to"),  # 6 × 1.25 is not 7
        (f'{LINEAR}(x, "", twice)', f'{LINEAR}(x, "", "", seven)', "it gives the size 7x7, and the source 12x12"),
        (f'{CUBIC}(x, "", twice)', 'Resize<mode = "cubic", cubic_coeff_a = -0.5>(x, "", twice)', "it differs"),
        ('Resize(x, "", twice)', 'Resize<nearest_mode = "round_prefer_ceil">(x, "", twice)', "the same at these"),
        ('Resize(x, "", half)', 'Resize<nearest_mode = "round_prefer_ceil">(x, "", half)', "at 100% of the outputs"),
        ('Resize<mode = "linear", antialias = 1>(x, "", twice)', f'{LINEAR}(x, "", twice)', "the same at these"),
        ('Resize<mode = "linear", antialias = 1>(x, "", half)', f'{LINEAR}(x, "", half)', "it differs"),
    ],
)
def test_a_change_is_one_in_the_output(compare, source, model, expected):
    (compared,) = compare(f"y = {source}", f"y = {model}")
    assert expected in next(compared.lines())


def test_what_is_advised_means_what_the_source_does(read):
    source = read(f'y = {LINEAR}(x, "", odd)')
    (compared,) = compare_models(source, read('y = Resize<mode = "linear">(x, odd)', opset=10), [])
    assert compared.advice.opset == 11
    assert "'half_pixel'" in compared.advice.code
    assert "1.25, 1.25" in compared.advice.code
    assert compared.advice.verdict is None


def test_nodes_in_a_row_are_paired_in_their_order(compare):
    def row(first, second):
        halving = "MaxPool<kernel_shape = [2, 2], strides = [2, 2]>"
        return f'a = {first}(x, "", twice)\np = {halving}(a)\ny = {second}(p, "", twice)'

    assert named(compare(row(LINEAR, CUBIC), row(CUBIC, LINEAR))) == [("a", "a", "changed"), ("y", "y", "changed")]


def test_nodes_side_by_side_may_come_in_any_order_and_that_is_said(compare):
    a, b = f'a = {LINEAR}(x, "", twice)\n', f'b = {CUBIC}(x, "", twice)\n'
    compared = compare(f"{a}{b}y = Sub(a, b)", f"{b}{a}y = Sub(a, b)")
    assert named(compared) == [("b", "b", "the same"), ("a", "a", "the same")]
    assert all("paired by its meaning" in one.warnings[0] for one in compared)


def test_nodes_side_by_side_are_told_apart_by_the_inputs_that_reach_them(read):
    def model(first, second):
        nodes = f'a = {first}(x, "", twice)\nb = {second}(z, "", twice)\ny = Sub(a, b)'
        return read(nodes, inputs="float[1,2,6,6] x, float[1,2,6,6] z")

    compared = compare_models(model(LINEAR, CUBIC), model(CUBIC, LINEAR), [])
    assert named(compared) == [("a", "a", "changed"), ("b", "b", "changed")]


def test_nodes_side_by_side_that_both_changed_go_with_the_closest(compare):
    def model(*nodes):
        return "".join(f'{name} = {op}(x, "", twice)\n' for name, op in nodes) + "y = Sub(a, b)"

    softer, shifted = 'Resize<mode = "cubic", cubic_coeff_a = -0.7>', 'Resize<nearest_mode = "floor">'
    compared = compare(model(("a", "Resize"), ("b", CUBIC)), model(("b", softer), ("a", shifted)))
    assert named(compared) == [("b", "b", "changed"), ("a", "a", "changed")]


def test_a_shape_that_the_file_does_not_take_gets_a_warning(read):
    model = read("y = Reshape(x, flat)", given=Given({"x": (1, 2, 8, 8)}))
    assert list(model.warnings()) == ["m.onnx fixes its input 'x' at [1, 2, 6, 6], and was audited at [1, 2, 8, 8]"]


def test_a_damaged_constant_is_named(cli, saved):
    import onnx

    model = onnx.load(path := saved("y = Reshape(x, flat)"))
    model.graph.initializer[0].raw_data = b"cut"
    onnx.save(model, path)
    assert "constant 'twice' is damaged" in cli("audit", path, status=2).stderr


def test_only_a_resize_that_is_idle_or_repeated_may_vanish(compare):
    kept = f'y = {LINEAR}(x, "", twice)'
    assert named(compare(f'a = {CUBIC}(x, "", once)\n{kept}', kept)) == [("y", "y", "the same")]
    assert len(compare(f'a = {LINEAR}(x, "", twice)\n{kept}', kept)) == 1
    of_another_tensor = f'r = Relu(x)\n{kept}\nb = {LINEAR}(r, "", twice)'
    assert named(compare(of_another_tensor, kept))[1] == ("b", None, "not compared")
    assert named(compare(kept, of_another_tensor))[1] == (None, "b", "not compared")


def test_what_the_source_does_not_settle_is_not_compared(compare):
    kept = f'y = {LINEAR}(x, "", twice)'
    assert named(compare(f"d = SpaceToDepth<blocksize = 2>(x)\n{kept}", kept))[1] == ("d", None, "not compared")


def test_the_problems_come_first_and_passing_reshapes_share_a_line(cli, saved, kernel):
    passing = f'a = {LINEAR}(x, "", twice)\nb = Reshape(a, flat)\nc = Reshape(x, flat)\n'
    source = saved(f'{passing}y = {LINEAR}(x, "", half)', "source.onnx")
    model = saved(f'{passing}y = {CORNERS}(x, "", half)')
    lines = cli("audit", model, "--source", source, "-b", kernel(), status=1).stdout.splitlines()
    assert lines[0].startswith("Resize 'y' from the source's Resize 'y': the meaning changed")
    assert [line for line in lines if "Reshape" in line] == ["Reshape: 2 pass on kernel"]


def test_a_quirk_that_both_models_share_is_no_change(cli, saved):
    needs(module="onnxruntime")
    nearly_once = "s = Constant<value = float[4] {1, 1, 1.125, 1.125}>()"  # ONNX Runtime copies, as the shape stays
    model = saved(f'{nearly_once}\ny = {LINEAR}(x, "", s)')
    report = json.loads(cli("audit", model, "--source", model, "-b", "onnxruntime", "--json", status=1).stdout)
    (compared,) = report["compared"]
    assert (compared["outcome"], "its real output" in compared["warnings"][0]) == ("the same", True)


def test_two_models_without_a_resize_are_not_called_the_same(cli, saved, kernel):
    model = saved("y = Reshape(x, flat)")
    report = json.loads(cli("audit", model, "--source", model, "-b", kernel(), "--json", status=1).stdout)
    assert report["problems"][0].startswith("nothing was compared")


SHAPE_CHAIN = """
    s = Shape(x)
    h = Gather(s, two)
    u = Unsqueeze<axes = [0]>(h)
    d = Add(u, u)
    sizes = Concat<axis = 0>(lead, d, d)
    none = Constant<value = float[0] {}>()
    y = Resize<mode = "linear">(x, none, none, sizes)
"""


@pytest.mark.parametrize("run", [False, True])
def test_a_chain_of_opset_11_is_followed(read, run):
    (node,) = read(SHAPE_CHAIN, run, opset=11).nodes
    assert "1x2x6x6-size=12x12" in node.case.id


def test_an_operator_that_only_the_runtime_knows_is_followed_by_it(read):
    nodes = f'g = com.microsoft.QuickGelu(x)\ny = {LINEAR}(g, "", twice)'
    assert "1x2x6x6-scale=2x2" in read(nodes, run=True).nodes[0].case.id
    assert "ONNX Runtime, which follows more, is not installed" in read(nodes).nodes[0].problem


@pytest.mark.parametrize(
    ("nodes", "reason"),
    [
        ('m = ReduceMax<keepdims = 0>(x)\ns = Add(twice, m)\ny = Resize(x, "", s)', "its scales depend on data"),
        ("n = NonZero(x)\ny = Reshape(n, flat)", "its input's shape depends on data"),
        ('r = RandomUniformLike(once)\ns = Add(once, r)\ny = Resize(x, "", s)', "its scales depend on data"),
    ],
)
def test_what_a_run_on_zeros_shows_of_data_is_not_believed(read, nodes, reason):
    (node,) = read(nodes, run=True).nodes
    assert node.problem == reason


def test_a_size_that_is_an_input_is_named_and_can_be_given(cli, saved, kernel):
    model = saved(f'y = {LINEAR}(x, "", "", size)', inputs="float[1,2,6,6] x, int64[4] size")
    arguments = "audit", model, "-b", kernel()
    assert "the input 'size' (give them with --value size=" in cli(*arguments, status=1).stdout
    assert "1x2x6x6-size=9x5" in cli(*arguments, "--value", "size=1,2,9,5").stdout


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [("size", (9, 5), "holds 4, not 2"), ("size", (1, 2, 9.5, 5), "does not hold"), ("x", (1,), "only a number")],
)
def test_values_that_do_not_fit_their_input_are_refused(name, values, message):
    inputs = [ModelInput("x", (1, 2, 6, 6), "float32"), ModelInput("size", (4,), "int64")]
    with pytest.raises(InputError, match=message):
        settled(inputs, Given(values={name: values}))


def test_an_open_input_takes_its_shape_from_the_other_model_in_its_own_layout():
    (completed,) = completed_from([ModelInput("a", (1, "?", "?", 3))], [ModelInput("b", (1, 3, 32, 48))])
    assert completed.shape == (1, 32, 48, 3)
