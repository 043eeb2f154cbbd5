"""An experiment's result in words."""

from collections.abc import Callable, Iterator, Sequence

from longgame.analysis.wording import figure, number
from longgame.core.measures import Measure
from longgame.core.text import counted
from longgame.study.plan import Primary
from longgame.study.report.comparing import Comparison
from longgame.study.report.experiment import Experiment, Result
from longgame.study.report.telling.parts import Detail, Part, Picture, Section, Table, Words
from longgame.study.statistics.paired import fewest_blocks

_ROWS_SHOWN = 10
_LONGEST_HEADING = 12


def result_section(experiment: Experiment) -> Section:
    title = "Result" if experiment.compares == "arms" else "The first two players"
    return Section(title, list(_result(experiment)))


def exploratory_section(experiment: Experiment) -> Section:
    return Section("Exploratory", list(_exploratory(experiment)))


def amount(measure: Measure, value: float, sign: bool = False) -> str:
    """A difference between shares is in percentage points."""
    shown = number(100 * value if measure.form == "share" else value)
    return f"+{shown}" if sign and value > 0 else shown


def heading(name: str, otherwise: str) -> str:
    """A side's name, if it is short enough to stand over a column of figures."""
    return name if len(name) <= _LONGEST_HEADING else otherwise


def unit(measure: Measure) -> str:
    return " percentage points" if measure.form == "share" else ""


def p_value(p: float) -> str:
    return f"{p:.2g}" if p < 0.01 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def effect_sentence(comparison: Comparison) -> str:
    measure, effect = comparison.measure, comparison.effect
    span = f"{_level(comparison)} interval {_interval(comparison)}" if effect.low is not None else "no interval"
    return (
        f"{_title(measure)}: {figure(measure, comparison.treatment_mean)} for {comparison.treatment} and "
        f"{figure(measure, comparison.control_mean)} for {comparison.control}. The paired effect is "
        f"{amount(measure, effect.mean, sign=True)}{unit(measure)} ({span}; permutation test p = {p_value(effect.p)}) "
        f"over {counted(effect.blocks, 'seed block')}."
    )


def _result(experiment: Experiment) -> Iterator[Part]:
    primary = experiment.primary
    yield Words(_verdict(primary), "strong")
    if experiment.interim:
        text = "The study is not finished. Stopping because of what this says would make a false result likelier."
        yield Words(text, "notice")
    yield from _evidence(primary)
    if experiment.unpaired:
        matches = counted(experiment.unpaired, "admissible match is", "admissible matches are")
        twin = "its twin in the other arm" if experiment.compares == "arms" else "the rest of its block"
        yield Words(f"{matches} left out, for want of {twin}. If failures depend on play, that biases it.", "notice")
    yield Words(f"Registered before the first match: {_criterion(primary.criterion)} Hash {primary.digest}.", "faint")
    if primary.comparison:
        yield Picture("Each seed block's two values, and their difference.", primary.comparison)
    if amended := experiment.amended:
        text = f"The criterion was changed after play began, so this is exploratory: {_criterion(amended.criterion)}"
        yield Words(f"{text} {_verdict(amended)}", "notice")
        yield from _evidence(amended)


def _verdict(result: Result) -> str:
    comparison, criterion = result.comparison, result.criterion
    if comparison is None:
        return f"No result: no seed block has {criterion.measure} on both sides of this criterion."
    if result.outcome == "too_few_blocks":
        return f"Too few seed blocks to call: the test needs {fewest_blocks(criterion.alpha)} to find any effect."
    side = "higher" if comparison.effect.mean > 0 else "lower"
    found = f"{criterion.measure} is {side} for {comparison.treatment} than for {comparison.control}"
    if result.outcome == "met":
        return f"The criterion is met: {found}."
    if comparison.effect.p > criterion.alpha:
        return f"The criterion is not met: no difference in {criterion.measure} was found."
    if criterion.expect in (side, "different"):
        return f"The criterion is not met: {found}, but perhaps by no more than the margin."
    return f"The criterion is not met: {found}, where the opposite was expected."


def _evidence(result: Result) -> Iterator[Words]:
    if (comparison := result.comparison) is None:
        return
    measure, effect = comparison.measure, comparison.effect
    yield Words(effect_sentence(comparison))
    if effect.spread == 0:
        yield Words("Every block differed by the same amount, so there is no spread from which to make an interval.")
    if effect.spread and result.detectable:
        yield Words(
            f"These blocks would find an effect of {amount(measure, result.detectable)}{unit(measure)} four times in "
            f"five. To size another study, give it spread = {effect.spread:.3g}.",
            "faint",
        )


def _criterion(criterion: Primary) -> str:
    treatment, control = criterion.treatment or "the second player", criterion.control or "the first"
    sides = f" for {treatment} than for {control}"
    margin = f" by more than {criterion.margin:g}" if criterion.margin else ""
    return f"{criterion.measure} is {criterion.expect}{sides}{margin}, at level {criterion.alpha:g}."


def _exploratory(experiment: Experiment) -> Iterator[Part]:
    measure, measures = experiment.primary.criterion.measure, experiment.other_measures
    one_treatment = len({it.treatment for it in measures}) == 1
    parts = [
        *_listing(f"The other {experiment.compares}, by {measure}", experiment.other_sides, lambda it: it.treatment),
        *_listing(f"Each player or game alone, by {measure}", experiment.parts, lambda it: it.within or ""),
        *_listing(
            "The other measures",
            measures,
            lambda it: _title(it.measure) if one_treatment else f"{it.treatment}: {_title(it.measure)}",
        ),
    ]
    if parts:
        text = "None of this was registered, so it suggests the next study and settles nothing."
        yield Words(f"{text} Holm's p allows for the number of comparisons, and the intervals do not.", "faint")
        yield from parts


def _listing(title: str, comparisons: Sequence[Comparison], name: Callable[[Comparison], str]) -> Iterator[Part]:
    if not comparisons:
        return
    title = f"{title}, against {comparisons[0].control}"
    if len(comparisons) <= _ROWS_SHOWN:
        yield Words(title, "strong")
        yield _table(comparisons, name)
        return
    clearest = sorted((it for it in comparisons if it.differs), key=lambda it: it.effect.p)[:_ROWS_SHOWN]
    if clearest:
        yield Words(f"{title}: the {len(clearest)} clearest of {len(comparisons)}", "strong")
        yield _table(clearest, name)
    else:
        yield Words(f"{title}: all {len(comparisons)} are the same in every block.")
    yield Detail(f"All {len(comparisons)}", [_table(comparisons, name)])


def _table(comparisons: Sequence[Comparison], name: Callable[[Comparison], str]) -> Table:
    first, one_treatment = comparisons[0], len({it.treatment for it in comparisons}) == 1
    sides = heading(first.control, "control"), heading(first.treatment, "treatment") if one_treatment else "treatment"
    rows = [
        [
            name(it),
            figure(it.measure, it.control_mean),
            figure(it.measure, it.treatment_mean),
            amount(it.measure, it.effect.mean, sign=True),
            _interval(it),
            str(it.effect.blocks),
            p_value(it.adjusted_p),
        ]
        for it in comparisons
    ]
    return Table(["", *sides, "effect", f"{_level(first)} interval", "blocks", "Holm's p"], rows)


def _title(measure: Measure) -> str:
    return f"{measure.title} (model-labelled)" if measure.judged else measure.title


def _interval(comparison: Comparison) -> str:
    low, high, measure = comparison.effect.low, comparison.effect.high, comparison.measure
    return "none" if low is None or high is None else f"{amount(measure, low)} to {amount(measure, high)}"


def _level(comparison: Comparison) -> str:
    return f"{100 * (1 - comparison.alpha):g}%"
