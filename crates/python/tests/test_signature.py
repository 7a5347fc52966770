"""The quick reading of a plain function's parameters agrees with Python's own."""

import pytest
from ishitori._host.signature import of_any_callable, of_plain_function


@pytest.mark.parametrize(
    "function",
    [
        lambda: None,
        lambda heaps: [local := heaps, local],
        lambda heaps, depth=3, seed=None: lambda: depth,
        lambda heaps, /, moves=(), *rest: None,
        lambda *rest, heaps, depth=3, rng, **others: None,
        lambda a, b=1, /, c=2, *, d, e=4: None,
    ],
)
def test_both_readings_agree(function):
    quick, general = of_plain_function(function), of_any_callable(function)
    assert list(map(vars, quick)) == list(map(vars, general))
