# SHIM
from reference.accuracy.coordinates import coordinate_slack as coordinate_slack
from reference.compute.axes import Axis as Axis
from reference.compute.axes import resolve_axes as resolve_axes
from reference.compute.axes import resolve_axis as resolve_axis
from reference.operators.resize import COORDINATES as COORDINATES
from reference.operators.resize import HALF as HALF
from reference.operators.resize import sizes_drive as sizes_drive
