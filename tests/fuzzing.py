"""Spoils a sound document in one place, which gets further into a reader than noise does."""

import json
from copy import deepcopy

from hypothesis import settings
from hypothesis import strategies as st

ODD_VALUES = st.sampled_from(
    [None, True, 0, -1, 7, 10**30, 0.5, 1e300, "", "x", "7", "é\n\0", [], [None], ["x"], [[]], {}, {"x": 1}]
) | st.just(json.loads("[" * 70 + "]" * 70))


def share(part):
    """For a test with dear examples: that part of the number which the profile asks for."""
    return settings(max_examples=round(settings.default.max_examples * part))


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def spoiled(data, document):
    """A copy in which one value, at any depth, is gone, odd, or taken from elsewhere in the document."""
    document = deepcopy(document)
    places = list(_places(document))
    anywhere = st.integers(0, len(places) - 1).map(places.__getitem__)
    holder, key = data.draw(anywhere)
    if data.draw(st.integers(0, 4)) == 4:
        del holder[key]
    else:
        holder[key] = deepcopy(data.draw(ODD_VALUES | anywhere.map(lambda place: place[0][place[1]])))
    return document
