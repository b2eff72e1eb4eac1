#: check weighed => bug|unknown
"""A function of the project may give an object an attribute that its class does not know."""

from dataclasses import dataclass


@dataclass
class Parcel:
    size: int


def mark(parcel: Parcel):
    parcel.weight = 0


def weighed(parcel: Parcel):
    return 1 // getattr(parcel, "weight", 1)
