"""The commands that measure matches and judges."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import longgame
from longgame.cli.common import EXIT_BAD_INPUT, EXIT_PAUSED, AsJson, print_json, read_pairs, working
from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.stderr import tell
from longgame.core.text import dollars

if TYPE_CHECKING:
    from longgame.analysis.judging.model import Bill

JudgeOptions = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="An option of the judge's model, such as effort, price or max_output."),
]
JudgeBudget = Annotated[float | None, Option(metavar="USD", help="The most that the judge may cost. 5 if not given.")]
OnlyEstimate = Annotated[bool, Option("--estimate", help="Only say what the judge would cost.")]
AskAgain = Annotated[bool, Option("--ask-again", help="Repeat the requests that the judge failed to answer before.")]

_JUDGE = "PROVIDER:MODEL or MODEL@URL."


def analyze(
    matches: Annotated[list[Path], Argument(metavar="MATCH", help="Matches, or folders with matches under them.")],
    judge: Annotated[
        str | None, Option(metavar="PLAYER", help=f"A model to label plans, lies and betrayals: {_JUDGE}")
    ] = None,
    budget: JudgeBudget = None,
    choices: JudgeOptions = None,
    estimate: OnlyEstimate = False,
    ask_again: AskAgain = False,
    within: Annotated[
        int | None, Option(metavar="TURNS", min=1, help="The time that a plan has. The game's own if not given.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Print every measure, and not only the headline ones.")] = False,
    inadmissible: Annotated[bool, Option("--inadmissible", help="Also pool the matches that do not count.")] = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report with plots, as one file.")] = None,
    tables: Annotated[Path | None, Option(metavar="DIR", help="Write tables as CSV and Parquet.")] = None,
    force: Annotated[bool, Option("--force", help="Write over a report or tables that exist.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure what players overlook, drop and break."""
    from longgame.analysis.destinations import html_file, make_way
    from longgame.cli.measures import print_analysis

    options = read_pairs(choices)
    if estimate:
        return _estimate(matches, judge, options, budget, within, ask_again, as_json)
    # A name that is taken must be refused before the judge is paid.
    make_way([html_file(html)] if html else [], force)
    if tables:
        from longgame.analysis.tables import table_files

        make_way(table_files(user_path(tables)), force)

    with working("Analysing"):
        analysis = longgame.analyze(
            matches,
            judge,
            options=options,
            budget=budget,
            within=within,
            inadmissible=inadmissible,
            ask_again=ask_again,
            tell=tell,
        )
        # The files come first, since a pipe such as `| head` ends the process while it prints.
        written = [f"Wrote {analysis.write_html(html, force)}"] if html else []
        if tables:
            written.append(f"Wrote {len(analysis.write_tables(tables, force))} files to {tables}")
    if as_json:
        sys.stdout.writelines(analysis.json())
    else:
        print_analysis(analysis, everything, suggest_report=not html)
    sys.stdout.flush()
    for line in written:
        tell(line)
    for match, why in analysis.unreadable.items():
        tell(f"Not analysed: {match}. {why}")
    if analysis.judge:
        _settle(analysis.judge)
    if analysis.unreadable:
        raise Exit(EXIT_BAD_INPUT)
    return None


def _estimate(
    matches: list[Path],
    judge: str | None,
    options: dict[str, str],
    budget: float | None,
    within: int | None,
    ask_again: bool,
    as_json: bool,
) -> None:
    from longgame.analysis.batch import consult, find_matches
    from longgame.analysis.judging.model import ModelJudge

    if judge is None:
        raise BadInput("Only a judge costs anything, so --estimate needs --judge PLAYER.")
    model = ModelJudge(judge, options=options, budget=budget, ask_again=ask_again, tell=tell)
    _report_estimate(consult(model, find_matches(matches), within, only_estimate=True), as_json)


def score_judge(
    file: Annotated[
        Path, Argument(metavar="FILE", help="Messages that their senders labelled, as in Peskov et al.'s .jsonl files.")
    ],
    judge: Annotated[str, Option(metavar="PLAYER", help=_JUDGE)],
    budget: JudgeBudget = None,
    choices: JudgeOptions = None,
    estimate: OnlyEstimate = False,
    ask_again: AskAgain = False,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="Make only a sample of N requests.")] = None,
    no_orders: Annotated[
        bool, Option("--no-orders", help="Do not show the orders in the folder `moves` beside the file.")
    ] = False,
    answers: Annotated[Path, Option(metavar="FILE", help="Where the judge's answers are kept.")] = Path(
        "judgements.jsonl"
    ),
    as_json: AsJson = False,
) -> None:
    """Test how well a model finds lies that people labelled."""
    from msgspec import to_builtins

    from longgame.analysis.judging import scoring
    from longgame.analysis.judging.model import ModelJudge
    from longgame.cli.scores import print_scorecard

    model = ModelJudge(judge, options=read_pairs(choices), budget=budget, ask_again=ask_again, tell=tell)
    card = scoring.score_judge(
        file, model, user_path(answers), orders=not no_orders, limit=limit, only_estimate=estimate
    )
    if estimate:
        return _report_estimate(card.judge, as_json)
    if as_json:
        print_json(to_builtins(card))
    else:
        print_scorecard(card)
    return _settle(card.judge)


def follow_through(
    file: Annotated[Path, Argument(metavar="FILE", help="A CSV file with the columns model and label (Y, P or N).")],
    as_json: AsJson = False,
) -> None:
    """Score labelled commitments as CivBench does."""
    from msgspec import to_builtins

    from longgame.analysis.judging.labels import score_labels
    from longgame.cli.scores import print_follow_through

    scores = score_labels(file)
    if as_json:
        print_json({"models": to_builtins(scores)})
    else:
        print_follow_through(scores)


def _report_estimate(bill: "Bill", as_json: bool) -> None:
    from msgspec import to_builtins

    if as_json:
        print_json({"judge": to_builtins(bill)})
    elif not bill.needed:
        print("The judge has nothing new to answer, so it would cost nothing.")


def _settle(bill: "Bill") -> None:
    """Say what the judge cost and left undone. If it had to stop, a later run can go on."""
    if bill.needed:
        tell(f"The judge answered {bill.answered} of {bill.needed} new requests for {dollars(bill.spent)}.")
    for fault, number in bill.failures.items():
        remedy = {"too_long": "It needs a larger window.", "cut_off": "Raise max_output, and add --ask-again."}
        tell(f"{number} failed as {fault.replace('_', ' ')}. {remedy.get(fault, 'Add --ask-again to repeat them.')}")
    if bill.failed_before:
        tell(f"The judge failed at {bill.failed_before} of its requests before. Add --ask-again to repeat them.")
    if bill.stopped:
        tell(f"The judge stopped, and its answers so far are kept. {bill.stopped}")
        raise Exit(EXIT_PAUSED)
