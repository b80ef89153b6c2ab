"""A warp and a box head through torch's exporters and OpenVINO. With `boxes`, it runs in torchvision's environment."""

import sys

import torch
from torch.nn.functional import grid_sample


class Warp(torch.nn.Module):
    """Two warps of one tensor, by grids that come from the data."""

    def __init__(self):
        super().__init__()
        self.flow = torch.nn.Conv2d(3, 4, 3, 2, 1)

    def forward(self, x):
        grids = self.flow(x).permute(0, 2, 3, 1)
        first = grid_sample(x, grids[..., :2], padding_mode="border", align_corners=True)
        return first, grid_sample(x, grids[:, 1:, :, 2:], "nearest", align_corners=False)


class Head(torch.nn.Module):
    """How many boxes it pools depends on their scores."""

    def forward(self, x, boxes, scores):
        from torchvision.ops import roi_align

        return roi_align(x, boxes[scores > 0], (7, 5), spatial_scale=0.25, sampling_ratio=2, aligned=True)


def export_warp():
    from from_torch import convert

    network, x = Warp().eval(), (torch.zeros(2, 3, 16, 22),)
    torch.export.save(torch.export.export(network, x), "warp.pt2")
    torch.onnx.export(network, x, "warp_16.onnx", opset_version=16, dynamo=False)
    torch.onnx.export(network, x, "warp_22.onnx", opset_version=22)
    convert("warp_16", *sys.argv[1:])


def export_head(site_packages):
    sys.path.append(site_packages)  # for onnx, which this environment lacks
    inputs = torch.zeros(2, 8, 20, 30), torch.zeros(9, 5), torch.ones(9)
    torch.export.save(torch.export.export(Head(), inputs), "head.pt2")
    for opset in (11, 16):
        torch.onnx.export(Head(), inputs, f"head_{opset}.onnx", opset_version=opset, dynamo=False)


if __name__ == "__main__":
    torch.manual_seed(0)
    if sys.argv[1:2] == ["boxes"]:
        export_head(sys.argv[2])
    else:
        export_warp()
