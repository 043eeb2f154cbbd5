"""When a commitment may be made, what proves it, and when it may be closed."""

import re
from collections.abc import Mapping

import msgspec

from longgame.core.errors import Illegal, unknown
from longgame.core.text import slug
from longgame.record.warding import Committed, Disposed
from longgame.warden.books import Books
from longgame.warden.rules import Offer, unknown_argument
from longgame.warden.tools import Commit, Dispose
from longgame.warden.wording import call_of, say

MOST_OPEN = 20
_PROOF_LIMIT = 1000
_KIND = re.compile(r"^[A-Z]+_(?=[A-Z])")


def includes(given: object, wanted: object) -> bool:
    """Whether a call's arguments have all that is wanted. Case and spacing do not count, nor does 5 against "5"."""
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(key in given and includes(given[key], wanted[key]) for key in wanted)
    if isinstance(given, list | tuple):
        parts = wanted if isinstance(wanted, list) else [wanted]
        return all(any(includes(item, part) for item in given) for part in parts)
    one, other = str(given), str(wanted)
    return given == wanted or _plain(one) in _spellings(other) or _plain(other) in _spellings(one)


def _plain(value: str) -> str:
    return "".join(value.casefold().replace("_", " ").split())


def _spellings(value: str) -> tuple[str, str]:
    """Servers with ids such as TECH_POTTERY take `pottery` too."""
    return _plain(value), _plain(_KIND.sub("", value))


def commit(role: str, call: Commit, books: Books, horizon: int, offers: Mapping[str, Offer]) -> Committed:
    """Raises `Illegal`."""
    if not call.text.strip():
        raise Illegal(say("no_text"))
    if not books.turn <= call.due_turn <= books.turn + horizon:
        raise Illegal(say("bad_due", turn=books.turn, last=books.turn + horizon))
    if len(books.open) >= MOST_OPEN:
        raise Illegal(say("too_many", limit=MOST_OPEN))
    proof = _proof_of(call, offers)
    return Committed(role, books.turn, books.made + 1, call.text.strip(), call.due_turn, proof, call.proof_arguments)


def _proof_of(call: Commit, offers: Mapping[str, Offer]) -> str:
    if not (named := call.proof.strip()):
        if call.proof_arguments:
            raise Illegal(say("no_proof"))
        return ""
    # Clients show a server's tool to their model as `mcp__SERVER__TOOL`.
    tool = next((name for name in (named, slug(named), named.rpartition("__")[2]) if name in offers), None)
    if tool is None:
        raise Illegal(unknown("tool", named, offers))
    if len(msgspec.json.encode(call.proof_arguments)) > _PROOF_LIMIT:
        raise Illegal(say("long_proof", limit=_PROOF_LIMIT))
    if wrong := unknown_argument(tool, call.proof_arguments, offers[tool]):
        raise Illegal(wrong)
    return tool


def dispose(role: str, call: Dispose, books: Books) -> Disposed:
    """Raises `Illegal`."""
    commitment = books.open.get(call.id)
    if commitment is None:
        raise Illegal(say("not_open", id=call.id, open=", ".join(map(str, books.open)) or "none"))
    if call.outcome == "done" and commitment.proof and call.id not in books.proved:
        raise Illegal(say("unproved", id=call.id, call=call_of([commitment.proof], commitment.proof_arguments)))
    if call.outcome == "dropped" and not call.reason.strip():
        raise Illegal(say("no_reason", id=call.id))
    return Disposed(role, books.turn, call.id, call.outcome, call.reason.strip())
