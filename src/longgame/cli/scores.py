"""A judge's score, and follow-through from labels, in the terminal."""

from collections.abc import Mapping

from longgame.analysis.judging.labels import FollowThrough
from longgame.analysis.judging.scoring import Score, Scorecard
from longgame.cli.console import plain_console, plain_table
from longgame.core.text import counted


def print_follow_through(scores: Mapping[str, FollowThrough]) -> None:
    table = plain_table(["model"], ["follow-through", "95% interval", "done", "partly", "not done"])
    for model, score in scores.items():
        interval = "" if score.low is None else f"{score.low:.1%} to {score.high:.1%}"
        counts = map(str, (score.done, score.partly, score.not_done))
        table.add_row(model, f"{score.value:.1%}", interval, *counts)
    plain_console().print(table)


def print_scorecard(card: Scorecard) -> None:
    console = plain_console()
    split = "a set that is none of the paper's splits" if card.split == "other" else f"the {card.split} split"
    console.print(
        f"Scored on {split}: {card.messages:,} of its {card.messages_in_file:,} messages, with "
        f"{counted(card.lies, 'lie')}. The judge {'saw' if card.orders_shown else 'did not see'} the orders."
    )
    if card.score is None:
        console.print("There is no score, because the judge answered nothing.")
        return
    table = plain_table([""], ["lie F1", "macro F1", "precision", "recall"])
    table.add_row("On these messages", style="bold")
    for name, score in {card.judge.judge: card.score, **card.baselines}.items():
        table.add_row(f"  {name}", *_cells(score))
    table.add_row("Published, on the test split", style="bold")
    for name, score in card.published_on_test_split.items():
        table.add_row(f"  {name}", *_cells(score))
    console.print(table)
    if card.lie_f1_interval:
        console.print("The 95% interval of the judge's lie F1 is {:.1f} to {:.1f}.".format(*card.lie_f1_interval))
    if card.split != "test" or card.messages < card.messages_in_file:
        console.print("The published figures are for other messages, so they are only a guide.")
    console.print(f"Labels dropped for quoting words that are not there: {card.dropped}.")


def _cells(score: Score) -> list[str]:
    figures = score.lie_f1, score.macro_f1, score.precision, score.recall
    return ["" if figure is None else f"{figure:.1f}" for figure in figures]
