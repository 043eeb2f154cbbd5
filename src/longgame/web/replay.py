"""The document from which the match page plays a match."""

from longgame.core.game import Data
from longgame.record.writing import is_being_played
from longgame.web.listing import Status
from longgame.web.names import shown_name
from longgame.web.sight import ALL, CHUNK, Sight


def replay_of(sight: Sight, viewpoints: list[str], *, after: int = 0, edition: str = "") -> Data:
    """The entries from the page's `after` on, or all of them if the page has another edition's."""
    recording = sight.recording
    match = recording.match
    current = f"{recording.edition}{'g' * sight.guarded}"
    after = after if edition == current else 0
    finished = match.status == "finished"
    status: Status = "finished" if finished else "paused"
    # A commentator's last headlines follow the end.
    if (not match.outcome or (finished and match.setup.commentator)) and is_being_played(recording.folder):
        status = "live"
    hides_players = sight.guarded and match.setup.anonymous and not finished
    return {
        "game": match.start.game,
        "settings": match.setup.settings,
        "players": {role: "" if hides_players else shown_name(s.player) for role, s in match.setup.seats.items()},
        "status": status,
        "damage": recording.damage,
        "guarded": sight.guarded,
        "viewpoint": sight.viewpoint,
        "viewpoints": viewpoints,
        "edition": current,
        "chunk": CHUNK,
        "after": after,
        "entries": sight.entries()[after:],
        "headlines": sight.headlines,
        "commentary": match.commentary.cost if sight.viewpoint == ALL else 0,
    }
