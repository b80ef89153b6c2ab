# SHIM
from reference.accuracy.integers import HALF_STEP as HALF_STEP
from reference.accuracy.integers import LARGEST_BIAS as LARGEST_BIAS
from reference.accuracy.integers import enough_roundings as enough_roundings
from reference.accuracy.integers import halves_are_rare as halves_are_rare
