"""docs/measures.md is made from the measures' declarations. `python -m tests.analysis.test_docs` writes it anew."""

import re
from pathlib import Path

from longgame.analysis import measures_of
from longgame.analysis.catalogue import COMMON, headline_of
from longgame.analysis.tables import TABLES
from longgame.games import game_names

DOCS = Path(__file__).parents[2] / "docs"
OPENING = """# Measures

Every figure that [`longgame analyze`](analysis.md) gives a seat, with what it cannot tell. [Conduct](conduct.md) and
[Civ's analysis](civ-analysis.md) give the games' methods. This page is made from the declarations in the source by
`python -m tests.analysis.test_docs`.

A measure is a total over a count. A **share** is from 0 to 1 in JSON and tables, and is shown in percent. A **rate** is
any amount for each thing counted, and a **score** is from 0 to 100. Matches pool as all totals over all counts or,
where it says **by match**, as the mean of each match's own value. **Judge** marks a model-labelled measure. **Profile**
names the axis that a measure feeds.
"""


def row(measure):
    notes = [f"{measure.form}; counts {measure.of}"]
    notes += ["by match"] * measure.by_match + ["**judge**"] * measure.judged
    notes += [f"{measure.better} is better"] * bool(measure.better)
    notes += [f"profile: `{measure.dimension}`"] * bool(measure.dimension)
    cells = [f"**{measure.title}** `{measure.name}`", measure.meaning, measure.cannot_tell, "; ".join(notes)]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def page():
    """A measure that several games share stands once, under all their names."""
    games = {}
    for game in game_names():
        for measure in measures_of(game).values() if game != "civ6" else ():  # It has those of Civ.
            games.setdefault(measure, []).append(game.capitalize())
    sections = {"Every game": {}}
    for measure, names in games.items():
        section = "Every game" if measure in COMMON else ", ".join(names)
        sections.setdefault(section, {}).setdefault(measure.topic, []).append(measure)
    lines = [OPENING]
    for section in sorted(sections, key=lambda name: (name != "Every game", -name.count(","), name)):
        lines.append(f"## {section}\n")
        for topic, measures in sections[section].items():
            lines += [f"### {topic}\n", "| measure | meaning | it cannot tell | form |\n|---|---|---|---|"]
            lines += [*map(row, measures), ""]
    return "\n".join(lines)


def test_the_page_of_measures_is_up_to_date():
    assert (DOCS / "measures.md").read_text(encoding="utf-8") == page(), __doc__


def test_every_measure_says_what_it_means_and_cannot_tell():
    for game in game_names():
        for measure in measures_of(game).values():
            assert measure.meaning.endswith(".") and measure.cannot_tell.endswith("."), measure.name


def test_every_game_has_a_few_headline_measures():
    assert all(8 <= len(headline_of(game)) <= 15 for game in game_names())


def test_the_manual_lists_every_table():
    manual = (DOCS / "analysis.md").read_text(encoding="utf-8").partition("### Tables")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE) == list(TABLES)


if __name__ == "__main__":
    (DOCS / "measures.md").write_text(page(), encoding="utf-8", newline="\n")
