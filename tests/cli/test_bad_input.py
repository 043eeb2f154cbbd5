"""Odd paths and full disks end in a message, and never in a traceback."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import longgame
from longgame import BadInput
from tests.helpers import LONGGAME, run


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    return longgame.play("brink", seed=1, settings={"incidents": 1}, out=tmp_path_factory.mktemp("m"))


@pytest.mark.skipif(sys.platform == "win32", reason="there, any ~name is taken for a home folder")
def test_a_name_that_starts_with_a_tilde_and_is_no_home_is_a_plain_name(match, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    longgame.fork(match.path, 1, out="~old match")
    assert longgame.verify("~old match").ok and (tmp_path / "~old match").is_dir()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_named(match):
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*LONGGAME, "verify", match.path], stdout=full, stderr=subprocess.PIPE, env=buffered)
    assert (ran.returncode, ran.stderr) == (2, b"Error: Cannot write the output: No space left on device.\n")


def test_an_export_that_the_disk_refuses_leaves_no_half_of_a_file(match, tmp_path, monkeypatch):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(BadInput, match="No space left"):
        longgame.export_match(match.path, "html", tmp_path / "m.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_loop_of_links_is_no_folder(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInput, match="is not a folder"):
        longgame.export_match(tmp_path / "loop", "site", tmp_path / "site")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_folder_whose_name_is_not_utf8_is_named(match, tmp_path):
    folder = shutil.copytree(match.path, tmp_path / os.fsdecode(b"caf\xe9"))
    ran = run("fork", folder, "--at", 1, "--out", tmp_path / "fork")
    assert (ran.returncode, ran.stderr) == (2, 'Error: A name is not UTF-8, near "caf?". Rename that file or folder.\n')
