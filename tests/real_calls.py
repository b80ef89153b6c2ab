"""Evaluates the tests' own calls in a real framework: `python real_calls.py FRAMEWORK < request.json > reply.json`.

Each call finds its input as `x`, channels first, and as `last`, channels last; `img` is one image, and `plane` one
channel of it. Where the library takes PIL images, `img` is that channel as one.
"""

import inspect
import json
import os
import sys

import numpy as np

SETUP = {
    "torch": "import torch; from torch import nn; import torch.nn.functional as F; load = torch.from_numpy",
    "paddle": "import paddle; load = paddle.to_tensor",
    "tensorflow": "import tensorflow, tensorflow as tf; load = tf.constant",
    "jax": "import jax; load = jax.numpy.asarray",
    "opencv": "import cv2, cv2 as cv; load = np.asarray",
    "pillow": "import PIL; from PIL import Image; load = np.asarray",
    "keras": "import keras, tensorflow as tf; from keras import layers; load = tf.constant",
    "skimage": "import skimage, skimage as ski; from skimage import transform; load = np.asarray",
    "scipy": "import scipy; from scipy import ndimage; load = np.asarray",
    "torchvision": (
        "import torch, torchvision; from torchvision import transforms; from PIL import Image; load = torch.from_numpy;"
        "from torchvision.transforms import v2, InterpolationMode, functional as TF"
    ),
    "litert": "import ai_edge_litert.schema_py_generated",
    "onnxruntime": "import onnx, onnxruntime; from onnx import helper; onnxruntime.disable_telemetry_events()",
    "openvino": "import openvino, openvino.opset11 as ops",
}


def run_onnx(names, text, x):
    exec(f"node = {text}", names)
    onnx, helper, node = names["onnx"], names["helper"], names["node"]
    constants = [
        onnx.numpy_helper.from_array(np.array(value, np.int64 if "size" in name else np.float32), name)
        for name, value in names["constants"].items()
    ]
    inputs = [helper.make_tensor_value_info(node.input[0], onnx.TensorProto.FLOAT, None)]
    outputs = [helper.make_tensor_value_info(node.output[0], onnx.TensorProto.FLOAT, None)]
    graph = helper.make_graph([node], "call", inputs, outputs, constants)
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 19)])
    return names["onnxruntime"].InferenceSession(model.SerializeToString()).run(None, {node.input[0]: x})[0]


def run_openvino(names, text, x):
    ov = names["openvino"]
    parameter = names["ops"].parameter(list(x.shape), x.dtype)
    model = ov.Model([eval(text, {**names, "x": parameter, "last": parameter})], [parameter])
    return ov.Core().compile_model(model, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})(x)[0]


def evaluate(framework, names, text, x):
    last = np.ascontiguousarray(np.moveaxis(x, 1, -1))
    if run_model := {"onnxruntime": run_onnx, "openvino": run_openvino}.get(framework):
        return run_model(names, text, last if "last" in text else x)
    image = names["Image"].fromarray(x[0, 0]) if framework in ("pillow", "torchvision") else last[0]
    inputs = {"x": names["load"](x), "last": names["load"](last), "img": image, "plane": x[0, 0]}
    return np.asarray(eval(text, {**names, **inputs}))


def signature(names, name):
    """The name, whether it may be given by position, and the default's text, for each parameter."""
    described = []
    for parameter in inspect.signature(eval(name, names)).parameters.values():
        if parameter.name == "self" or parameter.kind == parameter.VAR_KEYWORD:
            continue
        by_position = parameter.kind != parameter.KEYWORD_ONLY
        default = None if parameter.default is parameter.empty else repr(parameter.default)
        described.append([parameter.name, by_position, default])
    return described


def main(framework):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    sys.modules["openvino_telemetry"] = None  # importing openvino would send an event
    names = {"np": np}
    exec(SETUP[framework], names)
    request = json.load(sys.stdin)
    outputs = {}
    for text, x in request["calls"].items():
        try:
            outputs[text] = evaluate(framework, names, text, np.array(x, np.float32)).tolist()
        except Exception as error:
            outputs[text] = f"{type(error).__name__}: {error}"
    signatures = {name: signature(names, name) for name in request["functions"]}
    values = {text: eval(text, names) for text in request["values"]}
    print(json.dumps({"outputs": outputs, "signatures": signatures, "values": values}))


if __name__ == "__main__":
    main(sys.argv[1])
