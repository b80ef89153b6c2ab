"""A small network with a nearest and a bilinear layer, through torch's exporters, a quantiser and OpenVINO."""

import os

import numpy as np
import onnx
import torch
from torch.nn.functional import interpolate

from conformance.backends.frameworks.openvino import core

SHAPE = (2, 3, 32, 48)


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = torch.nn.Conv2d(3, 4, 3, 2, 1), torch.nn.Conv2d(4, 4, 3, 2, 1)
        self.head = torch.nn.Conv2d(4, 2, 1)

    def forward(self, x):
        half = self.first(x).relu()
        merged = interpolate(self.second(half).relu(), scale_factor=2, mode="nearest") + half
        y = interpolate(self.head(merged), size=x.shape[2:], mode="bilinear", align_corners=False)
        return y.reshape(y.shape[0], 2, -1)


class Antialiased(torch.nn.Module):
    def forward(self, x):
        return interpolate(x, size=(10, 15), mode="bilinear", antialias=True)


class Guarded(torch.nn.Module):
    """Its size is an input, and its resize lies in a subgraph of the program."""

    def forward(self, x, size):
        height, width = size.tolist()
        torch._check(height > 1)
        torch._check(width > 1)
        with torch.no_grad():
            return interpolate(x, size=(height, width), mode="bilinear")


class Quirky(torch.nn.Module):
    def forward(self, x):
        nearly_doubled = interpolate(x[..., :10, :11], scale_factor=2.05)  # which torch takes for doubled
        at_a_tie = interpolate(x[..., :14, :14], size=46)
        return nearly_doubled, at_a_tie, interpolate(x, size=5, mode="area")


def export():
    network, x = Network().eval(), torch.zeros(SHAPE)
    dim = torch.export.Dim
    dynamic = ({0: dim("batch"), 2: 4 * dim("h", min=2, max=200), 3: 4 * dim("w", min=2, max=200)},)
    torch.export.save(torch.export.export(network, (x,)), "fixed.pt2")
    torch.export.save(torch.export.export(network, (x,), dynamic_shapes=dynamic), "dynamic.pt2")

    named, axes = {"input_names": ["image"]}, {"image": {0: "batch", 2: "height", 3: "width"}}
    for opset in (10, 11, 13):
        torch.onnx.export(network, x, f"{opset}.onnx", opset_version=opset, dynamo=False, dynamic_axes=axes, **named)
    newest = onnx.defs.onnx_opset_version()
    torch.onnx.export(network, (x,), "newest.onnx", opset_version=newest, dynamic_shapes=dynamic, **named)
    assert onnx.load("newest.onnx").opset_import[0].version == newest
    torch.onnx.export(network, (x,), "default.onnx", **named)  # with its weights in a file beside it
    torch.onnx.export(Antialiased().eval(), (x,), "antialiased.onnx")
    torch.export.save(torch.export.export(Guarded(), (x, torch.tensor([9, 9]))), "guarded.pt2")
    torch.export.save(torch.export.export(Quirky(), (x,)), "quirky.pt2")
    torch.onnx.export(Quirky().eval(), (x,), "quirky.onnx")


def quantise(shape):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from onnxruntime import quantization

    class Calibration(quantization.CalibrationDataReader):
        def __init__(self):
            self.batches = iter([{"image": np.random.default_rng(0).random(shape, np.float32)}])

        def get_next(self):
            return next(self.batches, None)

    quantization.quant_pre_process("13.onnx", "prepared.onnx", skip_symbolic_shape=True)
    for form in quantization.QuantFormat:
        unsigned = quantization.QuantType.QUInt8
        quantization.quantize_static("prepared.onnx", f"{form}.onnx", Calibration(), form, activation_type=unsigned)


def convert(*names):
    reader = core()  # which switches the telemetry off
    import openvino

    for name in names:
        openvino.save_model(reader.read_model(f"{name}.onnx"), f"{name}.xml")


if __name__ == "__main__":
    torch.manual_seed(0)
    export()
    quantise(SHAPE)
    convert("11", "antialiased")
