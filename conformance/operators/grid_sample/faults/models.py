"""The models of faults by name. One reproduces the output of its fault, so an entry that names it excuses no other."""

from conformance.operators.grid_sample.faults import onnx_runtimes, other_libraries, training_frameworks

# In the order in which they apply where a kernel has several. docs/grid-sample.md describes each.
MODELS = onnx_runtimes.MODELS | other_libraries.MODELS | training_frameworks.MODELS
OF_ILLEGAL_CALLS = (
    onnx_runtimes.OF_ILLEGAL_CALLS | other_libraries.OF_ILLEGAL_CALLS | training_frameworks.OF_ILLEGAL_CALLS
)
