"""Any model as a judge, asked through the client that players use: the same cap, retries and schemas."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from longgame.analysis.judging.answers import FORMAT, Answer, StoredAnswers, key_of
from longgame.analysis.judging.prompt import Request
from longgame.core.errors import BadInput, Paused, Unreadable
from longgame.core.interrupts import run_until_interrupted
from longgame.core.schema import read_struct
from longgame.core.text import counted, dollars, slug
from longgame.core.tools import Declaration
from longgame.match.terms import choose_budget
from longgame.models import prices
from longgame.models.address import Address
from longgame.models.budget import TOKENS_PER_USD, Budget
from longgame.models.client import Client
from longgame.models.conversation import Conversation
from longgame.models.errors import Overflow
from longgame.players.model.player import TRIES_PER_FAULT
from longgame.players.model.replies import read_intents
from longgame.record.requests import Answered, ModelOptions, Tokens

Work = Callable[[], Iterable[tuple[StoredAnswers, Sequence[Request]]]]
"""Gives each file of answers with its requests. It is called twice, so that only one match's are held at a time."""

ROLE = "judge"

_AT_ONCE = 4
_TYPICAL_OUTPUT = 1500
"""Tokens in an answer, with the thinking before it."""
_FEEDBACK = {
    "cut_off": "Your answer was cut off. Give it again with less thinking and shorter quotations.",
    "refused": "This is the record of a game, and you are asked only to label it. Give the JSON object.",
    "unreadable": 'That could not be read. {reason} Answer with one JSON object, {{"labels": [...]}}.',
}


class Bill(Struct):
    """One run of a judge, in USD. `needed` requests had no stored answer, and `stopped` says why some are left."""

    judge: str
    cap: float
    requests: int = 0
    needed: int = 0
    answered: int = 0
    estimate: float = 0
    spent: float = 0
    priced: bool = True
    stopped: str | None = None
    failures: dict[str, int] = {}
    failed_before: int = 0
    """Requests that were not repeated."""


class ModelJudge:
    """`options` are those of a model in a seat. `tell` gets the estimate, the progress and the reasons for waits.

    With `ask_again`, requests that the judge could not answer on an earlier run are put to it once more.
    """

    def __init__(
        self,
        player: str,
        *,
        options: Mapping[str, object] | None = None,
        budget: float | None = None,
        ask_again: bool = False,
        tell: Callable[[str], None] | None = None,
    ) -> None:
        self._address = Address.parse(player)
        self._options = _read_options(options or {})
        self._cap = choose_budget(budget)
        self._ask_again = ask_again
        self._tell = tell or (lambda _: None)
        manner = [f"{n} {value}" for n in ("effort", "temperature") if (value := getattr(self._options, n)) is not None]
        self.name = f"{self._address} ({', '.join(manner)})" if manner else str(self._address)

    def answer(self, work: Work, only_estimate: bool = False) -> Bill:
        """Store an answer to each request that has none, up to the cap. If all have one, no server is needed.

        Nor is one needed, or a key, for `only_estimate`.
        """
        bill, sizes = Bill(self.name, self._cap), []
        for answers, requests in work():
            missing = self._missing(answers, requests)
            if missing and not only_estimate:
                answers.check_writable()
            bill.requests += len(requests)
            if not self._ask_again:
                bill.failed_before += sum(answers(r) is None and answers.find(r) is not None for r in requests)
            sizes += [_conversation(request).tokens for request in missing]
        bill.needed = len(sizes)
        if sizes and only_estimate:
            price = prices.price_of(prices.look_up(self._address), self._options.price)
            output = min(_TYPICAL_OUTPUT, self._options.max_output or _TYPICAL_OUTPUT)
            bill.priced = price is not prices.UNKNOWN
            bill.estimate = sum(price.cost(Tokens(size, output=output)) for size in sizes)
            self._tell(_estimate(bill))
        elif sizes:
            run_until_interrupted(self._spend(bill, sizes, work))
        return bill

    def _missing(self, answers: StoredAnswers, requests: Sequence[Request]) -> list[Request]:
        distinct = {key_of(request): request for request in requests}.values()
        return [r for r in distinct if answers(r) is None and (self._ask_again or answers.find(r) is None)]

    async def _spend(self, bill: Bill, sizes: Sequence[int], work: Work) -> None:
        budget = Budget(self._cap)
        client = Client(self._address, self._options, ROLE, budget, lambda _: None)
        client.on_wait = self._tell
        try:
            await client.check()
            bill.priced = client.priced
            bill.estimate = sum(client.estimate(size, 0, min(_TYPICAL_OUTPUT, client.max_output)) for size in sizes)
            self._tell(_estimate(bill))
            jobs = ((answers, r) for answers, requests in work() for r in self._missing(answers, requests))
            await asyncio.gather(*(self._work(client, jobs, bill) for _ in range(_AT_ONCE)))
        finally:
            bill.spent = budget.spent
            await client.close()

    async def _work(self, client: Client, jobs: Iterator[tuple[StoredAnswers, Request]], bill: Bill) -> None:
        """When one worker must stop, the others first take in the replies that are already being paid for."""
        while not bill.stopped and (job := next(jobs, None)):
            answers, request = job
            try:
                answer = await self._ask(client, request)
                answers.add(answer)
                fault = answer.fault
            except Overflow:
                fault = "too_long"  # It cost nothing and is not stored, so it is asked again of a larger window.
            except (Paused, BadInput) as error:
                bill.stopped = bill.stopped or str(error).replace("Resume with", "Run it again with")
                return
            if fault:
                bill.failures[fault] = bill.failures.get(fault, 0) + 1
            else:
                bill.answered += 1
            done = bill.answered + sum(bill.failures.values())
            if done * 10 // bill.needed > (done - 1) * 10 // bill.needed and done < bill.needed:
                self._tell(f"The judge has had {done} of {bill.needed} requests.")

    async def _ask(self, client: Client, request: Request) -> Answer:
        conversation = _conversation(request)
        faults: Counter[str] = Counter()
        answer = Answer(
            format=FORMAT, judge=self.name, question=request.question.name, request=key_of(request), labels=None, cost=0
        )
        while max(faults.values(), default=0) < TRIES_PER_FAULT:
            try:
                reply = await client.ask(conversation, request.schema)
            except Overflow:
                if not faults:
                    raise
                break  # The bad answers have filled the window. They are paid for, so their failure is stored.
            answer.cost = None if answer.cost is None or reply.cost is None else answer.cost + reply.cost
            answer.fault, reason = reply.finish, ""
            if reply.finish == "done":
                try:
                    answer.labels, answer.fault = _read_labels(reply, request), None
                    break
                except Unreadable as error:
                    answer.fault, reason = "unreadable", str(error)
            faults[answer.fault] += 1
            feedback = _FEEDBACK[answer.fault].format(reason=reason)
            conversation.add_answer(reply)
            for call in reply.calls:
                conversation.add_result(call, feedback)
            if not reply.calls:
                conversation.say(feedback)
        return answer


def _read_options(options: Mapping[str, object]) -> ModelOptions:
    plain = {slug(key).removeprefix(f"{ROLE}."): str(value) for key, value in options.items() if value is not None}
    try:
        return read_struct(ModelOptions, plain)
    except Unreadable as error:
        raise BadInput(f"Bad option for the judge. {error}") from None


def _conversation(request: Request) -> Conversation:
    conversation = Conversation(request.system, ())
    conversation.say(request.text)
    return conversation


def _read_labels(reply: Answered, request: Request) -> list[dict[str, Any]]:
    written = read_intents(reply, [Declaration("answer", "", request.schema)], "answer")[-1].arguments
    labels = read_struct(_Written, written).labels
    return [msgspec.to_builtins(read_struct(request.question.label, label)) for label in labels]


class _Written(Struct):
    labels: list[dict[str, Any]]


def _estimate(bill: Bill) -> str:
    stored = f", besides {bill.requests - bill.needed} that it has answered" if bill.requests > bill.needed else ""
    text = (
        f"The judge has {counted(bill.needed, 'request')} to answer{stored}. "
        f"Estimate: about {dollars(bill.estimate)} against a cap of {dollars(bill.cap)}."
    )
    if not bill.priced:
        text += (
            f" Its price is unknown, so {TOKENS_PER_USD:,} tokens count as $1; --set price=IN/OUT gives the real one."
        )
    if bill.estimate > bill.cap:
        text += " It will probably stop at the cap. Its answers are kept, so a larger --budget goes on from there."
    return text
