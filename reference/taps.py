# SHIM
from reference.compute.building import Edge as Edge
from reference.compute.building import filtering as filtering
from reference.compute.building import picking as picking
from reference.compute.building import taps_of as taps_of
from reference.compute.taps import Taps as Taps
from reference.compute.taps import mix as mix
