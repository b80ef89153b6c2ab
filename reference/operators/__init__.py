"""What each operator means, one to a file. Nothing here is about rounding errors or speed."""

# SHIM below
from reference.operators.reshape import reshape_gradient as reshape_gradient
from reference.operators.resize import spatial_roi as spatial_roi
