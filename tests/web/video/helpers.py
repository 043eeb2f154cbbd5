import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np

SMALL = {"size": "320x180", "fps": 5}


def awaited(work):
    """In another thread, since the pages' browser may have an event loop running in this one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, work).result()


def decoded(file, *how):
    return subprocess.run(["ffmpeg", "-v", "error", "-i", file, *how, "-"], capture_output=True, check=True).stdout


def pictures(file):
    return np.frombuffer(decoded(file, "-f", "rawvideo", "-pix_fmt", "gray"), "u1").reshape(-1, 180, 320).astype(int)


def sound(file):
    """At 8,000 samples a second."""
    return np.frombuffer(decoded(file, "-f", "s16le", "-ac", "1", "-ar", "8000"), "<i2").astype(int)
