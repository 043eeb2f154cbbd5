"""What can be chosen in a game, read from its declarations."""

import msgspec

from longgame.core.describe import describe_fields, describe_tool
from longgame.core.game import Data
from longgame.core.rulebook import Rulebook
from longgame.core.schema import schema_of
from longgame.core.tools import declare
from longgame.match.terms import TableOptions, bot_names
from longgame.record.entries import SeatOptions


def game_facts(rulebook: Rulebook) -> Data:
    game = rulebook.game(rulebook.settings(), 0, None)
    return {
        "summary": rulebook.summary,
        "rules_version": rulebook.version,
        "roles": game.roles,
        "bots": bot_names(rulebook),
        "wardens": list(rulebook.wardens),
        "settings": schema_of(rulebook.settings)["properties"],
        "tools": msgspec.to_builtins([declare(tool) for tool in game.listed_tools()]),
    }


def describe_game(rulebook: Rulebook) -> str:
    game = rulebook.game(rulebook.settings(), 0, None)
    sections = [
        f"{rulebook.name}: {rulebook.summary}",
        f"Roles: {', '.join(game.roles)}\nBots: {', '.join(bot_names(rulebook))}",
        f"Presets for --warden: {', '.join(rulebook.wardens) or 'none'}",
        "Settings, as --set NAME=VALUE:\n"
        + "\n".join(describe_fields(schema_of(struct)) for struct in (rulebook.settings, TableOptions)),
        f"Options of model seats, as --set NAME=VALUE or ROLE.NAME=VALUE:\n{describe_fields(schema_of(SeatOptions))}",
        "Tools:",
        *(describe_tool(declare(tool)) for tool in game.listed_tools()),
    ]
    return "\n\n".join(sections)
