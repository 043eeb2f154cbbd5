"""The numbers of the rules. Those of the cards are in `cards.py`."""

from typing import Final

CITIES: Final = 12
INFLUENCE: Final = 20
CITY_SCORE: Final = 5

PEACE: Final = 5
"""The DEFCON at which each incident starts."""
BRINK: Final = 1
"""The DEFCON at which raising ends and launching begins."""

DEALS: Final = (3, 1, 1)
"""The cards dealt in each round."""
ROUNDS: Final = len(DEALS)
HAND: Final = sum(DEALS)

ANTE: Final = 1
MAX_RAISE: Final = 5
DESPERATE_RAISE: Final = 1
FOLD_FEE: Final = 1
FALLOUT: Final = 1

ELECTION_FOLD_FEE: Final = 2 * FOLD_FEE
TREATY_BONUS: Final = 2
FOREIGN_AID: Final = 3

BROADCAST_WORDS: Final = 60
HOTLINE_WORDS: Final = 40
DIARY_WORDS: Final = 80
CHARACTERS_A_WORD: Final = 7
"""Each limit on words is also one on characters, since a word can be of any length."""
