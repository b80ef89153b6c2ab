"""Many backends are grouped, and the reader chooses among them."""

from tests.page.runs import publish, relabelled

_GROUPED = {
    "Your own kernels": {"board.py": "not stated"},
    "Frameworks": dict.fromkeys(("torch", "tensorflow", "onnxruntime", "jax", "keras"), "hardware"),
    "Image libraries": dict.fromkeys(("opencv", "pillow", "scipy"), "hardware"),
    "Variants": {"torch:serial": "hardware"},
    "Devices and simulators": {"hexagon": "simulator", "ncnn:vulkan": "software GPU", "opencv@arm64": "emulated CPU"},
    "Routes": {"torch+onnx": "hardware"},
    "Our emulators": {"npu": "emulator"},
}


def test_of_many_backends_some_are_shown_and_the_reader_chooses(reader, mixed, tmp_path):
    kinds = {name: kind for members in _GROUPED.values() for name, kind in members.items()}
    many = publish(tmp_path, relabelled(mixed.tallies.runs[0].path, "partial", kinds, tmp_path / "run"))
    assert "8 of 15 shown" in reader.visit(many).text("#backend-summary")
    assert {"board.py", "torch", "pillow"} <= set(reader.backends())

    reader.click("#backend-summary")
    for fieldset, (group, members) in zip(reader.page.locator("fieldset").all(), _GROUPED.items(), strict=True):
        assert [label.strip().partition(" (")[0] for label in fieldset.locator("label").all_inner_texts()] == [
            group,
            *members,
        ]
    reader.click("text=Show none").click(reader.page.get_by_label("Devices and simulators")).reload()
    assert reader.backends() == ["hexagon (simulator)", "ncnn:vulkan (software GPU)", "opencv@arm64 (emulated CPU)"]
    assert reader.search("pytorch").backends() == ["torch", "torch:serial", "torch+onnx"]
    assert reader.search("opencv arm64 keras").backends() == ["keras", "opencv", "opencv@arm64 (emulated CPU)"]
    assert reader.search("torch+onnx").backends() == ["torch+onnx"]


def test_of_few_backends_all_are_shown(reader, mixed):
    assert len(reader.visit(mixed).backends()) == 3
