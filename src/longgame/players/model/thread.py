"""Builds a model's conversation from its seat's entries, the same way live and after a resume."""

from longgame.core.text import clip
from longgame.models.conversation import Conversation
from longgame.players.memory import SeatMemory
from longgame.players.model import wording
from longgame.record.base import SeatEntry
from longgame.record.entries import Briefed, Called, Prompt, Rejected
from longgame.record.requests import Answered, ToolCall


class Thread:
    """Keeps a conversation level with the seat's memory, adding only what is new."""

    def __init__(self, memory: SeatMemory) -> None:
        self._memory = memory
        self._entries: list[SeatEntry] | None = None
        self._added = 0
        self._unanswered: list[ToolCall] = []

    def conversation(self, prompt: Prompt, result_limit: int) -> Conversation:
        """The conversation, ready to send, with tool results clipped to `result_limit` characters."""
        if self._entries is not self._memory.thread:
            self._entries, self._added, self._unanswered = self._memory.thread, 0, []
            self._conversation = Conversation(prompt.text, prompt.tools)
        for entry in self._entries[self._added :]:
            self._add(entry, result_limit)
        self._added = len(self._entries)
        self._answer_the_rest(wording.NOT_RUN)
        return self._conversation

    def _add(self, entry: SeatEntry, result_limit: int) -> None:
        if isinstance(entry, Called) and not entry.fallback and self._unanswered:
            self._conversation.add_result(self._unanswered.pop(0), clip(wording.result_of(entry), result_limit))
        elif isinstance(entry, Rejected) and self._unanswered:
            self._answer_the_rest(entry.feedback)
        else:
            # Providers refuse a conversation in which a call is followed by anything but its result.
            self._answer_the_rest(wording.NOT_RUN)
            match entry:
                case Answered():
                    self._conversation.add_answer(entry)
                    self._unanswered = list(entry.calls)
                case Briefed():
                    self._conversation.say(f"{entry.recap}\n\n{entry.text}" if entry.recap else entry.text)
                case Called():
                    self._conversation.say(clip(wording.result_of(entry), result_limit))
                case Rejected():
                    self._conversation.say(entry.feedback)

    def _answer_the_rest(self, text: str) -> None:
        for call in self._unanswered:
            self._conversation.add_result(call, text)
        self._unanswered = []


def recap(memory: SeatMemory, limit: int) -> str:
    """What the model was last told in the open decision, for a conversation that must start again in its middle."""
    told: list[str] = []
    for entry in reversed(memory.thread if memory.briefed else []):
        if isinstance(entry, Called):
            told.insert(0, f"`{entry.tool}`: {wording.result_of(entry)}")
        elif isinstance(entry, Rejected):
            told.insert(0, entry.feedback)
        else:
            break
    return wording.recap(clip("\n".join(told), limit)) if told else ""
