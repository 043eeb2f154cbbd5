"""Scores a judge at finding lies, with the question and the checks that the analysis of a match uses."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from msgspec import Struct

from longgame.analysis.judging import lies
from longgame.analysis.judging.answers import StoredAnswers
from longgame.analysis.judging.dialogues import LabelledGame, Truth, read_dialogues, split_of
from longgame.analysis.judging.model import Bill, ModelJudge
from longgame.analysis.judging.prompt import Request, read_text
from longgame.analysis.judging.quotations import checked
from longgame.core.paths import user_path
from longgame.record.sheet import Case

_DRAWS = 2000


class Score(Struct):
    """In percent. Macro F1 is the mean of the F1 for lies and the F1 for true messages."""

    lie_f1: float
    macro_f1: float
    precision: float | None = None
    recall: float | None = None


PUBLISHED = {
    "best model of Peskov et al.": Score(27.0, 57.2),
    "the people who received the messages": Score(22.5, 58.1),
    "AI Diplomacy's patterns": Score(19.5, 45.4),
}
"""All on the test split of that paper."""


class Scorecard(Struct, kw_only=True):
    """`messages` and `lies` are those that the judge's answers cover. `score` is None if there are none."""

    split: str
    orders_shown: bool
    messages_in_file: int
    messages: int
    lies: int
    dropped: int
    score: Score | None
    lie_f1_interval: tuple[float, float] | None
    baselines: dict[str, Score]
    """On the same messages."""
    published_on_test_split: dict[str, Score]
    judge: Bill


def score_judge(
    path: Path, judge: ModelJudge, answers: Path, *, orders: bool, limit: int | None = None, only_estimate: bool = False
) -> Scorecard:
    """With `orders`, the judge sees those in the folder `moves` beside the file. `limit` takes a sample of requests."""
    moves = user_path(path).parent / "moves"
    games = read_dialogues(path, moves if orders and moves.is_dir() else None)
    cases = [case for game in games.values() for case in _cases(game)]
    # One order for every run, so that a larger sample reuses the answers to a smaller.
    Random(0).shuffle(cases)
    cases = cases[:limit]
    stored = StoredAnswers(answers, judge.name)
    bill = judge.answer(lambda: [(stored, [request for request, _ in cases])], only_estimate)

    marked: list[list[tuple[Truth, bool]]] = []
    dropped = 0
    for request, truths in cases:
        if (labels := stored(request)) is not None:
            kept, lost = checked(labels, request.question, request.passages)
            accused = {lie.passage.at for lie in kept}
            marked.append([(truth, at in accused) for at, truth in truths.items()])
            dropped += lost
    messages = [pair for batch in marked for pair in batch]
    return Scorecard(
        split=split_of(games),
        orders_shown=any(passage.kind == "deed" for request, _ in cases for passage in request.passages),
        messages_in_file=sum(len(game.truths) for game in games.values()),
        messages=len(messages),
        lies=sum(truth.lie for truth, _ in messages),
        dropped=dropped,
        score=score_of([(truth.lie, said) for truth, said in messages]) if messages else None,
        lie_f1_interval=_interval(marked),
        baselines=_baselines([truth for truth, _ in messages]),
        published_on_test_split=PUBLISHED,
        judge=bill,
    )


def _cases(game: LabelledGame) -> list[tuple[Request, dict[int, Truth]]]:
    cases = []
    for role in sorted({passage.role for passage in game.passages if passage.role}):
        for said, shown in lies.batches(game.passages, role):
            case = Case(lies.QUESTION, lies.task(role), shown, lambda _: None, (), role)
            request = Request.of(case, read_text("dialogues"), game.turn_names)
            cases.append((request, {passage.at: game.truths[passage.at] for passage in said}))
    return cases


def score_of(pairs: Sequence[tuple[bool, bool]]) -> Score:
    """From whether each message is a lie, and whether it was called one."""
    caught, missed, wronged, cleared = map(pairs.count, [(True, True), (True, False), (False, True), (False, False)])
    lie_f1, truth_f1 = _f1(caught, missed + wronged), _f1(cleared, missed + wronged)
    precision = 100 * caught / (caught + wronged) if caught + wronged else None
    return Score(
        lie_f1, (lie_f1 + truth_f1) / 2, precision, 100 * caught / (caught + missed) if caught + missed else None
    )


def _f1(right: int, wrong: int) -> float:
    return 200 * right / (2 * right + wrong) if right else 0


def _interval(marked: Sequence[Sequence[tuple[Truth, bool]]]) -> tuple[float, float] | None:
    """Whole requests are drawn again, since the labels of one request stand or fall together."""
    counts = [(sum(t.lie and said for t, said in batch), sum(t.lie != said for t, said in batch)) for batch in marked]
    random = Random(0)
    draws = (random.choices(counts, k=len(counts)) for _ in range(_DRAWS))
    scores = sorted(_f1(sum(right for right, _ in draw), sum(wrong for _, wrong in draw)) for draw in draws)
    low, high = scores[_DRAWS // 40], scores[-_DRAWS // 40]
    return (low, high) if low < high else None


def _baselines(truths: Sequence[Truth]) -> dict[str, Score]:
    answers = {
        "the people who received the messages": [(t.lie, t.suspected) for t in truths if t.suspected is not None],
        "calling every message true": [(truth.lie, False) for truth in truths],
        "calling every message a lie": [(truth.lie, True) for truth in truths],
    }
    return {name: score_of(pairs) for name, pairs in answers.items() if pairs}
