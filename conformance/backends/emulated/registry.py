"""The emulators, by the name that follows `-b`."""

from conformance.backends.emulated.device import Emulator
from conformance.backends.emulated.fpga import Fpga
from conformance.backends.emulated.mlu import Mlu
from conformance.backends.emulated.npu import Npu
from conformance.backends.emulated.x86 import X86

EMULATORS: dict[str, type[Emulator]] = {emulator.name: emulator for emulator in (Npu, Mlu, Fpga, X86)}
