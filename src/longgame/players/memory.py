"""What the record says of one seat. Players keep no state of their own, so a resumed one goes on where it stood."""

from collections import Counter

from longgame.record.base import SeatEntry
from longgame.record.entries import Briefed, Called, Fault, Launched, Prompt, Rejected
from longgame.record.requests import Answered


class SeatMemory:
    """Follows a seat's entries, as they are written or as they are read back."""

    def __init__(self, decisions: int = 0) -> None:
        self.decisions = decisions
        """How many decisions the seat has closed."""
        self.prompt: Prompt | None = None
        self.chapter: int | None = None
        """The chapter of the last brief, or None if the next must be a full one."""
        self.briefed = False
        """Whether the seat has been briefed on the decision that is open or comes next."""
        self.thread: list[SeatEntry] = []
        """The conversation since the last full brief. A restart replaces the list."""
        self.has_called_tools = False
        self.replies = 0
        """The model's replies in this decision."""
        self.faults: Counter[Fault] = Counter()
        """Its bad replies since the last good call."""
        self.answer: Answered | None = None
        """The last reply in this decision, unless it was rejected."""
        self.results: list[Called] = []
        """What became of that reply's calls so far."""
        self.takes = 0
        """The number of its agent program's last take."""

    def has_prompt(self, prompt: Prompt) -> bool:
        return self.prompt is not None and (self.prompt.text, self.prompt.tools) == (prompt.text, prompt.tools)

    def observe(self, entry: SeatEntry) -> None:
        match entry:
            case Prompt():
                if self.prompt and self.prompt.replies != entry.replies:
                    self.faults.clear()
                self.prompt, self.chapter, self.thread = entry, None, []
            case Briefed():
                self.chapter, self.briefed, self.answer = entry.chapter, True, None
                if entry.full:
                    self.thread = []
                self.thread.append(entry)
            case Answered():
                self.has_called_tools |= bool(entry.calls)
                self.replies += 1
                self.answer, self.results = entry, []
                self.thread.append(entry)
            case Rejected():
                self.faults[entry.fault] += 1
                self.answer = None
                self.thread.append(entry)
            case Called():
                self._observe_call(entry)
            case Launched():
                self.takes = entry.take

    def _observe_call(self, call: Called) -> None:
        if self.thread:
            self.thread.append(call)
        if self.answer:
            first_fault = not any(result.fault for result in self.results)
            if first_fault and call.fault:
                self.faults[call.fault] += 1
            elif first_fault:
                self.faults.clear()
            self.results.append(call)
        if call.warden == "blocked":
            # It needs replies to clear what is overdue, and the warden bounds its own refusals.
            self.replies = 0
        if call.closes:
            self.decisions += 1
            self.briefed, self.replies, self.answer = False, 0, None
            self.faults.clear()
