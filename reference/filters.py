# SHIM
from reference.accuracy.weights import FILTERS as FILTERS
