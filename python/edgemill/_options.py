"""Fills the library's structs of options from keyword arguments."""
from typing import Any, Mapping, TypeVar

from ._native import UserError

Struct = TypeVar("Struct")


def has_member(struct: type, name: str) -> bool:
    return isinstance(getattr(struct, name, None), property)


def filled(struct: Struct, options: Mapping[str, Any]) -> Struct:
    """An option that is None keeps its default."""
    for name, value in options.items():
        if not has_member(type(struct), name):
            raise TypeError(f"there is no option '{name}' here; those for reading a graph go to GraphData, and a "
                            "program's own parameters in set={...}")
        try:
            if value is not None:
                setattr(struct, name, value)
        except TypeError:
            raise UserError(f"{name} cannot be {value!r}") from None
    return struct
