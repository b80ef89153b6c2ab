# SHIM
from reference.compute.sampling import outside as outside
from reference.compute.sampling import pick as pick
from reference.compute.sampling import through as through
from reference.compute.sampling import weigh as weigh
