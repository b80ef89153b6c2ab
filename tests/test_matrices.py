import pytest

from conformance.cases import limits
from conformance.cases.suites import select_cases
from conformance.errors import InputError

CLEAN = """\
- name: g
  shape: [1, 3, 40, 40]
  matrix:
    scale: [0.1, [1.5, 3]]
    mode: [nearest, linear]
    dtype: [float16, float32]
    align_corners: [false, true]
  exclude:
    - {mode: nearest, align_corners: true}
"""


@pytest.fixture
def ids(tmp_path):
    def read(content, selector=""):
        (tmp_path / "m.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [case.id for case, _ in select_cases([str(tmp_path / "m.yaml")], selector)]

    return read


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.replace("float16", "half").replace("float32", "f32").replace("linear", "Bilinear"),
        CLEAN.replace("[1, 3, 40, 40]", "1x3x40x40"),
        CLEAN.replace("[1, 3, 40, 40]", "(1, 3, 040, 40.0)"),
        CLEAN.replace("false", "no").replace("true", "Yes").replace("align_corners", "align-corners"),
        CLEAN.replace("0.1", "1e-1").replace("1.5", "3/2"),
        "\ufeff# a comment\r\n" + CLEAN.replace("\n", "  # and more\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("- name", "  name"),
        "- &first\n " + CLEAN[1:] + "- {<<: *first, name: again}\n",
        "---\n" + CLEAN + "---\n",
    ],
)
def test_yaml_as_people_type_it(ids, typed):
    assert ids(typed) == ids(CLEAN)
    assert len(ids(CLEAN)) == 12


def test_meaningless_alternatives_and_integer_gradients_drop_out(ids):
    matrix = "{rounding: [floor, ceil], dtype: [float32, uint8], direction: [forward, backward]}"
    assert len(ids(f"{{shape: 1x1x4, size: 2, mode: linear, matrix: {matrix}}}")) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("dtype", "dtyp"), r"m\.yaml:6: unknown key 'dtyp'; did you mean 'dtype'"),
        (CLEAN.replace("linear", "linaer"), r":5: unknown mode 'linaer'; did you mean 'linear'"),
        (CLEAN + "  Shape: 1x1x4x4\n", ":10: duplicate key 'shape'"),
        (CLEAN + "  mode: cubic\n", ":5: duplicate key 'mode'"),
        ("- shape: 1x1x4\n  mode: linear\n  size: 0\n", ":3: size: must be positive"),
        ("- shape: 1x1x4\n  mode: linear\n  scale: 1,5\n", ":3: .* ambiguous"),
        ("- shape: 1x1x4\n  mode: [linear, cubic]\n", ":2: .*under `matrix`"),
        ("- {size: 2, mode: linear, matrix: {shape: [1, 3, 8, 8]}}", r"\[\[1, 3, 8, 8\]\]"),
        ("- shape: 1x1x4\n  matrix:\n", "the matrix is empty"),
        (CLEAN.replace("[nearest, linear]", "[]"), ":5: mode: the list is empty"),
        (CLEAN.replace("{mode: nearest, align_corners: true}", "{mode: [nearest, linear]}"), "leave this matrix empty"),
        ("# nothing\n", "the file is empty"),
        ("- shape: 1x1x4\n\tmode: linear\n", ":2: .*tab"),
        ("- shape: [1, 2\n", "not valid YAML"),
        ("- name: caf\xe9\n".encode("latin-1"), ":1: this is not UTF-8"),
        ("[" * 30 + "]" * 30, "nesting is over the limit"),
        ("[" * 100_000, "nesting"),
        ("&a [*a]", "refers to the node that holds it"),
        ("a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 30}]\n" for i in range(9)), "with its aliases"),
        (
            f"{{shape: 1x1x4, mode: linear, matrix: {{size: {[*range(1, 2001)]}, seed: {[*range(2000)]}}}}}",
            "4,000,000 cases",
        ),
        (b"#" * (limits.FILE_BYTES + 1), "over the limit of 32 MiB"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_mistakes_name_the_line_and_the_cause(ids, content, message):
    with pytest.raises(InputError, match=message):
        ids(content)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cases", "smok"], "did you mean 'smoke'"),
        (["cases", "absent.yaml"], "No such file"),
        (["cases", "invalid", "-k", "mode=lanczos5"], "matches no case"),
        (["run", "invalid", "-b", "torhc"], "did you mean 'torch'"),
        (["run", "invalid", "-b", "npu", "--shard", "0/2"], "I from 1"),
        (["repro", "nonsense", "-b", "npu"], "not a case id"),
        (["report", "."], "not a run folder"),
    ],
)
def test_bad_usage_has_status_2(cli, arguments, message):
    assert message in cli(*arguments, status=2).stderr


@pytest.mark.parametrize(
    "group",
    [
        "{op: roi_align, shape: 1x1x4x4, size: 2, mode: max}",
        "{op: grid_sample, shape: 1x1x4x4, size: 2, align_corners: true}",
        "{shape: 1x1x4x4, size: 2, mode: linear, padding: zeros}",
    ],
)
def test_a_field_that_the_operator_lacks_is_refused(group, write, tmp_path):
    with pytest.raises(InputError, match=r"m.yaml:1: \w+: \w+ has no such field; its own are"):
        list(select_cases([str(tmp_path / write("m.yaml", group))]))
