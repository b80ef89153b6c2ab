# SHIM
from reference.accuracy.ties import nearest_index as nearest_index
from reference.accuracy.ties import size_options as size_options
from reference.accuracy.ties import tie_options as tie_options
