"""Types for annotations. Importing `typing` would add a twentieth to a bot's start-up time."""

__all__ = ["Any", "Json"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
else:
    Any = object

Json = dict[str, Any]
