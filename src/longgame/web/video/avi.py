"""Wraps pictures and sound as AVI, so that one pipe can carry both to ffmpeg on any system.

AVI is the simplest container that ffmpeg reads without seeking, and an empty chunk in it repeats a picture for free.
"""

from struct import pack

from longgame.web.video.style import SAMPLE_RATE, Style


def header(style: Style) -> bytes:
    """Lengths that are not yet known are zero."""
    (width, height), fps = style.pixels, style.fps
    main = pack("<10I16x", 1_000_000 // fps, 0, 0, 0, 0, 0, 2, 0, width, height)
    bitmap = pack("<3I2H4s20x", 40, width, height, 1, 24, b"MJPG")
    wave = pack("<2H2I2H", 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16)
    streams = _stream(b"vids", fps, 0, bitmap) + _stream(b"auds", SAMPLE_RATE, 2, wave)
    return b"RIFF\0\0\0\0AVI " + _chunk(b"LIST", b"hdrl" + _chunk(b"avih", main) + streams) + b"LIST\0\0\0\0movi"


def frame(picture: bytes, sound: bytes) -> bytes:
    return _chunk(b"00dc", picture) + _chunk(b"01wb", sound)


def _stream(kind: bytes, rate: int, sample_size: int, layout: bytes) -> bytes:
    head = pack("<4s16x2I16xI8x", kind, 1, rate, sample_size)
    return _chunk(b"LIST", b"strl" + _chunk(b"strh", head) + _chunk(b"strf", layout))


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + pack("<I", len(content)) + content + b"\0" * (len(content) % 2)
