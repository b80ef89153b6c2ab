# SHIM
from reference.operators.reshape import resolve_target as resolve_target
