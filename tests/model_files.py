"""Models for the tests of `audit`."""


def read_nodes(path):
    """By shape inference and folding alone, as where ONNX Runtime is not installed."""
    import onnx

    from conformance.models.flow import Flow
    from conformance.models.formats.onnx_file import OnnxFile
    from conformance.models.formats.onnx_flow import links_of
    from conformance.models.formats.onnx_nodes import nodes_of

    model = onnx.load(path)
    return nodes_of(model, Flow(OnnxFile(path, (None, None)).inputs, links_of(model.graph)))
