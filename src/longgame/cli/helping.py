"""What `--help` says beyond each command's own options: a summary that is never cut short, and examples."""

from typing import Any

from typer import Typer
from typer.core import TyperArgument, TyperCommand
from typer.main import get_command_name

EXAMPLES = {
    "demo": ["", "--no-open --out samples"],
    "games": ["", "brink"],
    "play": [
        "brink --seat europe=human",
        "brink --seat anthropic:claude-sonnet-5 --out first",
        "diplomacy --seat france=mcp --set years=5",
    ],
    "resume": ["first", "first --budget 10"],
    "fork": ["first --at 3 --seat asia=bot:dove --out second"],
    "show": ["first", "first --as asia --full"],
    "serve": ["", "studies --port 9000 --no-open"],
    "analyze": ["first --html first.html", "matches --judge openai:gpt-6-luna --estimate"],
    "score-judge": ["validation.jsonl --judge openai:gpt-6-luna"],
    "follow-through": ["tables/plans.csv"],
    "study": ["ladder", "--examples mine", "mine/arms.toml --dry-run"],
    "report": ["studies/ladder", "matches --by scenario"],
    "verify": ["first"],
    "audit": ["brink", "brink first"],
    "doctor": [""],
    "mcp": ["brink --as europe"],
    "call": ["SEAT_URL", 'SEAT_URL act action=raise amount=2 broadcast="Try me"'],
    "import": ["lmvsgame.json --out theirs"],
    "export": ["first --format html --out first.html", "matches --format site --out public"],
    "stream": ["matches --to rtmp://HOST/APP --loop"],
    "warden proxy": ["--rules r.toml --ledger l.jsonl -- python server.py"],
    "warden verify": ["l.jsonl --key ~/.longgame/warden.key.pub"],
    "warden check": ["r.toml civ", "r.toml first --as babylon"],
}


class _Command(TyperCommand):
    """Typer would write an argument as `{MATCH}`, and list it with its Python type."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.replace("{", "").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str | None, str | None]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, TyperArgument):
                sections["Arguments"].append((parameter.metavar, parameter.help))
            elif row := parameter.get_help_record(ctx):
                sections["Options"].append(row)
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)


def complete_help(app: Typer, group: str = "") -> None:
    for command in app.registered_commands:
        assert command.callback
        name = group + (command.name or get_command_name(command.callback.__name__))
        command.cls, command.short_help = _Command, _first_sentence(command.callback.__doc__)
        if name in EXAMPLES:
            lines = (f"  longgame {name} {example}".rstrip() for example in EXAMPLES[name])
            command.epilog = "\n".join(["\b", "Examples:", *lines])  # \b keeps the lines from being wrapped as one.
    for inner in app.registered_groups:
        assert inner.typer_instance
        inner.short_help = _first_sentence(inner.typer_instance.info.help)
        complete_help(inner.typer_instance, f"{inner.name} ")


def _first_sentence(text: str | None) -> str:
    return (text or "").partition("\n")[0].partition(". ")[0].rstrip(".") + "."
