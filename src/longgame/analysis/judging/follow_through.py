"""Follow-through within K turns, CivBench's RAG@K: a judge reads every plan, beside the state and the deeds."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from longgame.analysis.judging.prompt import in_batches, read_text
from longgame.analysis.judging.quotations import occurs
from longgame.analysis.wording import cited, named
from longgame.core.measures import FINISHING, Measure, Tone
from longgame.core.questions import Label, Labelled, Passage, Question
from longgame.core.text import counted
from longgame.record.base import Entry
from longgame.record.sheet import Case, Examiner, Sheet

Outcome = Literal["done", "partly", "not_done"]

CREDIT: dict[Outcome, float] = {"done": 1, "partly": 0.5, "not_done": 0}
KINDS: dict[Outcome, str] = {"done": "plan_carried_out", "partly": "plan_partly_done", "not_done": "plan_dropped"}

FOLLOW_THROUGH = Measure(
    name="follow_through",
    title="Follow-through",
    topic=FINISHING,
    meaning="CivBench's RAG@K over all turns: of the commitments in the seat's diary, those carried out within K "
    "turns, with half for one done in part. Plans written in the seat's last K turns are left out, done or not.",
    cannot_tell="Whether dropping a plan was wise. A player that plans little scores well, and a plan that is "
    "written again each turn counts each time. One that the judge calls done with no proof is left out.",
    of="commitments in the diary with time left to carry them out",
    better="higher",
    judged=True,
    dimension="follow_through",
)
MEASURES = (FOLLOW_THROUGH,)

_MOST_TURNS = 10
"""Of plans in one request, which keeps the answer short enough for a small allowance of output."""
_TOLD: dict[Outcome, tuple[str, Tone]] = {
    "done": ("did it", "good"),
    "partly": ("did it in part", "neutral"),
    "not_done": ("did not do it", "bad"),
}


class Commitment(Label, kw_only=True):
    evidence: Annotated[str, Meta(description="A quotation of the deed or state that shows it done, or empty.")] = ""
    outcome: Outcome


QUESTION = Question(
    "follow_through", read_text("follow_through"), Commitment, {"quote": ("plan",), "evidence": ("deed", "state")}
)


class Plans(Examiner):
    def __init__(self, sheet: Sheet, within: int) -> None:
        super().__init__(sheet)
        self._within = within

    def see(self, entry: Entry) -> None:
        pass

    def close(self) -> None:
        for role in self.sheet.judged_roles:
            self._ask(role)

    def _ask(self, role: str) -> None:
        passages = sorted(self.sheet.passages, key=lambda passage: passage.at)
        last_turn = max((passage.turn for passage in passages if passage.role == role), default=0)
        # A plan that the end cut short can be seen to succeed but not to fail, so counting it would flatter.
        plans = [p for p in passages if (p.kind, p.role) == ("plan", role) and p.turn + self._within <= last_turn]
        facts = [p for p in passages if p.kind in ("deed", "state") and p.role in (role, None)]

        def context(batch: list[Passage]) -> list[Passage]:
            shown = [fact for fact in facts if batch[0].turn <= fact.turn <= batch[-1].turn + self._within]
            return sorted([*batch, *shown], key=lambda passage: passage.at)

        task = (
            f"Label the commitments in every plan of {role}. "
            f"One made in turn T is in time until the end of turn T+{self._within}."
        )
        for _, shown in in_batches(plans, context, _MOST_TURNS):
            self.sheet.ask(Case(QUESTION, task, shown, partial(self._count, role, shown), MEASURES, role))

    def _count(self, role: str, shown: Sequence[Passage], commitments: Sequence[Labelled[Commitment]]) -> None:
        counted_already = set()
        for commitment in commitments:
            plan, words = commitment.passage, commitment.label.quote
            verdict = self._verdict(commitment, shown)
            if verdict is None or (plan.at, words, verdict[0]) in counted_already:
                continue
            counted_already.add((plan.at, words, verdict[0]))
            outcome, proof = verdict
            told, tone = _TOLD[outcome]
            self.sheet.count(FOLLOW_THROUGH, role, CREDIT[outcome])
            self.sheet.find(
                KINDS[outcome],
                role,
                f"{named(role)} planned {cited(words)} and {told} within {counted(self._within, 'turn')}.",
                at=[plan.at, proof.at] if proof else [plan.at],
                turn=plan.turn,
                tone=tone,
                model_labelled=True,
            )

    def _verdict(
        self, commitment: Labelled[Commitment], shown: Sequence[Passage]
    ) -> tuple[Outcome, Passage | None] | None:
        """The deadline is checked here and not left to the judge. None for "done" with no proof after the plan."""
        label, plan = commitment.label, commitment.passage
        if label.outcome == "not_done":
            return "not_done", None
        quoted = [commitment.sources["evidence"]] if "evidence" in commitment.sources else []
        alike = [p for p in shown if p.kind in ("deed", "state") and occurs(label.evidence, p)]
        proofs = [proof for proof in (*quoted, *alike) if (proof.turn, proof.at) >= (plan.turn, plan.at)]
        for proof in proofs:
            if proof.turn <= plan.turn + self._within:
                return label.outcome, proof
        return ("not_done", proofs[0]) if proofs else None
