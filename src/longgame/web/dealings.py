"""What passed between a seat and the harness, as the page lists it: a few fields, and long texts that come later."""

from longgame.core.game import Data
from longgame.core.text import quote, series
from longgame.record.base import SeatEntry
from longgame.record.entries import Briefed, Called, Exited, Launched, Prompt, Rejected
from longgame.record.requests import Answered, Failed
from longgame.record.warding import Committed, Disposed, Proved, Verdict
from longgame.web.names import shown_reason

_RULINGS = {
    "blocked": "is blocked by the warden",
    "reminded": "is reminded by the warden",
    "observed": "would have been blocked by the warden",
    "stopped": "has used up the warden's refusals, and its move stands",
    "waived": "is let through by the warden",
}


def fields_of(entry: SeatEntry) -> Data:
    """Empty for an entry that is not worth a line."""
    match entry:
        case Called():
            marks = {
                "refused": not entry.applied and entry.warden != "answered",
                "closes": entry.closes,
                "fault": entry.fault,
                "fallback": entry.fallback,
            }
            return {"tool": entry.tool, "arguments": entry.arguments} | {k: mark for k, mark in marks.items() if mark}
        case Answered():
            return {"model": entry.model, "cost": entry.cost, "tokens": entry.tokens, "seconds": entry.seconds}
    return {"predicate": predicate} if (predicate := _predicate(entry)) else {}


def _predicate(entry: SeatEntry) -> str:
    """The rest of a sentence that begins with the seat's name."""
    match entry:
        case Prompt():
            return "is given its instructions"
        case Briefed():
            return "is briefed"
        case Rejected():
            return f"gives a reply with no call to try ({entry.fault.replace('_', ' ')})"
        case Failed():
            return "could not be reached"
        case Launched():
            return f"begins take {entry.take}"
        case Exited():
            return f"ends take {entry.take}"
        case Verdict() if entry.outcome in _RULINGS:
            return f"{_RULINGS[entry.outcome]}, with {series(each.name for each in entry.overdue)} overdue"
        case Committed():
            return f"makes commitment {entry.id}, due in turn {entry.due}: {quote(entry.text)}"
        case Proved():
            return f"is seen to keep commitment {entry.id}"
        case Disposed():
            return f"says that commitment {entry.id} is {entry.outcome}"
    return ""


def texts_of(entry: SeatEntry) -> dict[str, str]:
    match entry:
        case Prompt():
            return {"Instructions": entry.text}
        case Briefed():
            return {"Recap": entry.recap, "Brief": entry.text}
        case Answered():
            calls = "\n".join(f"{call.name}({call.arguments})" for call in entry.calls)
            return {"Thinking": entry.thinking, "Reply": entry.text, "Calls": calls}
        case Called():
            return {"Result": entry.result}
        case Rejected():
            return {"Feedback": entry.feedback}
        case Failed():
            return {"Cause": shown_reason(entry.cause)}
        case Verdict():
            return {"Overdue": "\n".join(each.text for each in entry.overdue)}
        case Disposed():
            return {"Reason": entry.reason}
    return {}
