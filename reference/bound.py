# SHIM
from reference.accuracy.bound import Expected as Expected
