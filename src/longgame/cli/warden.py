"""The warden's own commands."""

import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from longgame.cli.common import EXIT_FAILED, AsJson, print_json
from longgame.core.errors import BadInput
from longgame.core.paths import user_path
from longgame.core.stderr import tell
from longgame.core.text import printable

if TYPE_CHECKING:
    from longgame.warden.proxy.keeper import Keeper
    from longgame.warden.proxy.running import Front
    from longgame.warden.proxy.session import Connect

app = Typer(no_args_is_help=True, help="A gate that refuses the end of an agent's turn while an obligation is overdue.")

_RULES = "A ruleset's file, or a game's preset as GAME/PRESET."
_HEADER = re.compile(r"\s*([\w-]+)\s*[:=]\s*([ -~]*)", re.ASCII)

Headers = Annotated[
    list[str] | None,
    Option("--header", metavar="NAME:VALUE", help="For a server at an address. ${NAME} is read from the environment."),
]


@app.command(context_settings={"allow_interspersed_args": False})
def proxy(
    rules: Annotated[str, Option(metavar="FILE", help=_RULES)],
    ledger: Annotated[Path, Option(metavar="FILE", help="Made if it is missing, and otherwise continued.")],
    server: Annotated[
        list[str] | None, Argument(metavar="COMMAND", help="After --, the server's command or its http(s) address.")
    ] = None,
    mode: Annotated[
        str | None, Option("--mode", metavar="MODE", help="enforce, remind or observe, in place of the ruleset's own.")
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="Serve http://127.0.0.1:N/mcp instead of stdio.")
    ] = None,
    headers: Headers = None,
    key: Annotated[
        Path | None, Option(metavar="FILE", help="The private key, made if missing. ~/.longgame/warden.key by default.")
    ] = None,
) -> None:
    """Stand between an MCP client and any MCP server.

    Exit status: 0 done, 1 the server failed or the ledger could not be sealed, 2 bad input.
    """
    from longgame.warden.keys import default_key
    from longgame.warden.loading import load_rules
    from longgame.warden.proxy.running import run_proxy, way_to
    from longgame.warden.proxy.stdio import serve_stdio

    warding, connect = load_rules(rules, mode=mode), way_to(server or (), _read_headers(headers))
    front = serve_stdio if port is None else _over_http(port)
    if not run_proxy(warding, user_path(ledger), user_path(key or default_key()), connect, front):
        raise Exit(EXIT_FAILED)


def _over_http(port: int) -> "Front":
    from longgame.match.hosting.loopback import LOOPBACK, listen, quiet_server
    from longgame.warden.proxy.http import PATH, HttpFront

    listener = listen(port)

    async def serve(keeper: "Keeper", connect: "Connect") -> BadInput | None:
        front = HttpFront(keeper, connect)
        server = quiet_server(front)
        tell(f"Warden: listening at http://{LOOPBACK}:{listener.getsockname()[1]}{PATH}")
        return await front.serve(server.serve([listener]), lambda: setattr(server, "should_exit", True))

    return serve


def _read_headers(given: list[str] | None) -> dict[str, str]:
    def variable(found: re.Match[str]) -> str:
        if found[1] not in os.environ:
            raise BadInput(f"A header needs the variable {found[1]}, which is not set.")
        return os.environ[found[1]]

    headers = {}
    for header in given or ():
        if not (found := _HEADER.fullmatch(re.sub(r"\$\{(\w+)}", variable, header).strip())):
            raise BadInput("A header must be NAME:VALUE, on one line of ASCII.")
        headers[found[1]] = found[2]
    return headers


@app.command()
def verify(
    ledger: Annotated[Path, Argument(metavar="LEDGER", help="A proxy's ledger.")],
    key: Annotated[
        str | None, Option("--key", "--public-key", metavar="HEX", help="The proxy's public key, or its .pub file.")
    ] = None,
    head: Annotated[str | None, Option(metavar="HEX", help="A head that was published, or a file of it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a ledger's chain and seals, and judge every gate call again."""
    from longgame.warden.verifying import verify_ledger

    finding = verify_ledger(ledger, key, head)
    if as_json:
        print_json({"ledger": str(ledger), **asdict(finding)})
    elif finding.ok:
        lines = [f"OK. {finding.message}", "Proved:", *(f"  {line}" for line in finding.proved)]
        lines += ["Not proved:", *(f"  {line}" for line in finding.not_proved)]
        lines += [f"Blocked: {finding.blocked} of {finding.verdicts} gate calls", f"Head: {finding.head}"]
        lines += [f"Key that it names: {finding.key}", *(f"Ruleset: {digest}" for digest in finding.rulesets)]
        print(printable("\n".join(lines)))
    else:
        print(f"FAILED. {printable(finding.message)}")
    if not finding.ok:
        raise Exit(EXIT_FAILED)


@app.command()
def check(
    rules: Annotated[str, Argument(metavar="RULES", help=_RULES)],
    against: Annotated[
        list[str] | None,
        Argument(metavar="AGAINST", help="A match or a ledger to replay. Or, to fit its tools, a game or -- COMMAND."),
    ] = None,
    role: Annotated[str | None, Option("--as", metavar="ROLE", help="The seat of the match to replay.")] = None,
    headers: Headers = None,
    as_json: AsJson = False,
) -> None:
    """Validate a ruleset, and show where it would have blocked in a match or a ledger."""
    from longgame.cli.warden_check import check_rules

    report = check_rules(rules, against or [], "--" in sys.argv, role, _read_headers(headers))
    if as_json:
        print_json(report.data)
    else:
        print(printable(report.text))
