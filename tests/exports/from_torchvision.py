"""torchvision's LR-ASPP on MobileNetV3, untrained. torchvision's environment has no onnx, so this runs twice."""

import sys

import torch

SHAPE = (1, 3, 128, 192)


class Logits(torch.nn.Module):
    """A traced network cannot return a dict."""

    def __init__(self, network):
        super().__init__()
        self.network = network

    def forward(self, x):
        return self.network(x)["out"]


def save():
    from torchvision.models.segmentation import lraspp_mobilenet_v3_large

    network = lraspp_mobilenet_v3_large(weights=None, weights_backbone=None).eval()
    x = torch.zeros(SHAPE)
    dim = torch.export.Dim.AUTO
    torch.export.save(torch.export.export(network, (x,)), "lraspp.pt2")
    torch.export.save(torch.export.export(network, (x,), dynamic_shapes=({2: dim, 3: dim},)), "dynamic.pt2")
    torch.jit.trace(Logits(network).eval(), x).save("traced.pt")


def export():
    import onnx
    from from_torch import convert, quantise

    named, axes = {"input_names": ["image"]}, {"image": {2: "height", 3: "width"}}
    for opset in (10, 11, 13):
        traced = torch.jit.load("traced.pt")
        torch.onnx.export(
            traced, torch.zeros(SHAPE), f"{opset}.onnx", opset_version=opset, dynamo=False, dynamic_axes=axes, **named
        )
    torch.onnx.export(torch.export.load("dynamic.pt2"), f="newest.onnx", opset_version=onnx.defs.onnx_opset_version())
    quantise(SHAPE)
    convert("11")


if __name__ == "__main__":
    torch.manual_seed(0)
    if sys.argv[1:]:
        export()
    else:
        save()
