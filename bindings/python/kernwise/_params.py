"""Fills parameter structs from Python's values, by what the C headers declare."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from kernwise._library import Error, c_text, choose, enum_names, ffi, type_of


def _enum_value(ctype: Any, value: Any) -> int:
    if ctype is ffi.typeof("kw_type"):
        return type_of(value)
    shared = os.path.commonprefix(list(ctype.relements))
    what = ctype.cname.partition("kw_")[2].replace("_", " ")
    return choose(what, value, enum_names(ctype.cname, shared[: shared.rindex("_") + 1]))


def _member(name: str, ctype: Any, value: Any, keep: list[Any]) -> Any:
    if isinstance(value, ffi.CData):
        return value
    if ctype.kind == "enum":
        return _enum_value(ctype, value)
    if ctype.kind == "struct":
        return _members(ctype, value, keep)
    if ctype.kind == "array":
        return [_member(name, ctype.item, item, keep) for item in value]
    if ctype.kind != "pointer":
        return value
    if ctype.item.cname == "char":
        keep.append(c_text(value))
    elif ctype.item.kind == "struct":
        items = [value] if isinstance(value, Mapping) else value
        keep.append(
            ffi.new(f"{ctype.item.cname}[]", [_members(ctype.item, i, keep) for i in items])
        )
    else:
        values = np.ascontiguousarray(value, ctype.item.cname.removesuffix("_t"))
        keep.append(ffi.from_buffer(f"{ctype.item.cname}[]", values))
    return keep[-1]


def _members(ctype: Any, given: Mapping[str, Any], keep: list[Any]) -> dict[str, Any]:
    known = {name: member.type for name, member in ctype.fields if name != "reserved"}
    for name in given.keys() - known.keys():
        raise Error(f"there is no option '{name}': take one of {', '.join(known)}")
    return {
        name: _member(name, known[name], value, keep)
        for name, value in given.items()
        if value is not None
    }


def fill(struct: str, given: Mapping[str, Any], keep: list[Any]) -> Any:
    """Enums go by their names, and None is the default. `keep` gets what must outlive the call."""
    try:
        return ffi.new(f"{struct} *", _members(ffi.typeof(struct), given, keep))
    except (AttributeError, TypeError, ValueError, OverflowError, IndexError) as error:
        raise Error(f"an option has the wrong type or size: {error}") from None
