"""Schwartz's circle of values, on which neighbours go together and opposites conflict."""

from collections.abc import Iterable

# Each basic value with the narrower ones of the refined theory (Schwartz et al., 2012).
# That theory adds Face and Humility, which lie between two basic values and belong to neither.
_CIRCLE = {
    "Self-Direction": ("Self-Direction:Thought", "Self-Direction:Action"),
    "Stimulation": (),
    "Hedonism": (),
    "Achievement": (),
    "Power": ("Power:Dominance", "Power:Resources", "Face"),
    "Security": ("Security:Personal", "Security:Societal"),
    "Conformity": ("Conformity:Rules", "Conformity:Interpersonal"),
    "Tradition": ("Humility",),
    "Benevolence": ("Dependability", "Caring"),
    "Universalism": ("Concern", "Nature", "Tolerance"),
}
BASIC_VALUES = tuple(_CIRCLE)
CIRCLE = tuple(name for basic, refined in _CIRCLE.items() for name in (basic, *refined))


def circular_order(values: Iterable[str]) -> list[str]:
    """Orders Schwartz's values around the circle. Any other list keeps its own order."""
    names = list(values)
    return sorted(names, key=CIRCLE.index) if set(names) <= set(CIRCLE) else names
