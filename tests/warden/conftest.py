import pytest


@pytest.fixture
def rules(tmp_path):
    """Writes a ruleset, and returns its path."""

    def write(text, name="rules.toml"):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8")
        return path

    return write
