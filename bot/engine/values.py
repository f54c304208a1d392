"""Classes whose instances are made by the hundred at every click, and never changed."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    """A dataclass that is frozen for mypy alone. A frozen one is three times as slow to make."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
