"""Cases to and from files: export, judge, and the audit of an ONNX model."""
