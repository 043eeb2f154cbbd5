"""Notices on standard error."""

import io

from longgame.core.stderr import tell


def test_a_notice_cannot_drive_the_terminal(capsys):
    tell("a\x1b[2Jb")
    assert capsys.readouterr().err == "a [2Jb\n"


def test_a_reader_that_has_left_stops_nothing(monkeypatch):
    tried = []

    class Closed(io.StringIO):
        def write(self, text):
            tried.append(text)
            raise BrokenPipeError

    monkeypatch.setattr("sys.stderr", Closed())
    tell("Waiting.")
    assert tried == ["Waiting."]
