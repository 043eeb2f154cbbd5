"""The Ed25519 key that seals ledgers."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from longgame.core.errors import BadInput


def default_key() -> Path:
    """Away from the ledger, whose folder is what gets published."""
    return Path.home() / ".longgame" / "warden.key"


class Signer:
    """Reads the private key, or makes one. Its public half is kept beside it. Raises `BadInput`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if not path.exists():
                _make_key(path)
            key = serialization.load_pem_private_key(path.read_bytes(), None)
        except OSError as error:
            raise BadInput(f"Cannot use the key {path}: {error.strerror}. Name another with --key.") from None
        except (ValueError, TypeError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PrivateKey):
            raise BadInput(f"{path} is not an Ed25519 private key in PEM form with no password.")
        self._key = key
        self.public = key.public_key().public_bytes_raw().hex()
        with suppress(OSError), path.with_name(f"{path.name}.pub").open("x") as file:
            print(self.public, file=file)

    def sign(self, words: bytes) -> str:
        return self._key.sign(words).hex()


def _make_key(path: Path) -> None:
    """Of two proxies that start together, both end up with the key of the first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(pem)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def is_signed(public: str, words: bytes, signature: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public)).verify(bytes.fromhex(signature), words)
    except (InvalidSignature, ValueError):
        return False
    return True
