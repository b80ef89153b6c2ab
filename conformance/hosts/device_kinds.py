"""What a backend's device is, so that nobody takes a simulator for a chip."""

from enum import StrEnum


class DeviceKind(StrEnum):
    HARDWARE = "hardware"
    SIMULATOR = "simulator"  # a vendor's model of its own device
    SOFTWARE_GPU = "software GPU"  # real shaders, run by a driver on the CPU
    EMULATED_CPU = "emulated CPU"  # another processor's machine code
    EMULATOR = "emulator"  # one of ours, or a kernel that calls itself emulated
    NOT_STATED = "not stated"  # only the user knows

    @classmethod
    def declared(cls, emulated: bool) -> "DeviceKind":
        """Of a backend that says only whether it is emulated."""
        return cls.EMULATOR if emulated else cls.NOT_STATED

    @property
    def emulated(self) -> bool:
        return self not in (DeviceKind.HARDWARE, DeviceKind.NOT_STATED)

    @property
    def note(self) -> str:
        """What stands beside the backend's name, wherever that is shown."""
        if self is DeviceKind.EMULATOR:
            return "emulated"
        return self.value if self.emulated else ""


def backend_label(name: str, kind: DeviceKind) -> str:
    return f"{name} ({kind.note})" if kind.note else name
