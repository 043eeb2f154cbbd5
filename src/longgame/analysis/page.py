"""Self-contained HTML pages: one file, with no script, that loads nothing."""

from functools import cache
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from longgame.core.release import RELEASE
from longgame.core.text import counted, printable, series

_HOME = "longgame.analysis"


def render(template: str, package: str = _HOME, **values: object) -> str:
    """Fill in a template from the package's `templates` folder. It can extend `shell.html`. Every value is escaped."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(_HOME)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    style = (files(_HOME) / "templates" / "style.css").read_text(encoding="utf-8")
    environment.globals |= {"style": Markup(style), "release": RELEASE, "counted": counted, "series": series}
    return environment
