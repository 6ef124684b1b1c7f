"""What the signer's tests share."""

import dataclasses
import os
import pickle
import shutil
import traceback
from pathlib import Path

from hbsm4 import native, signer
from hbsm4.signer.custody import history, keyfile

FIXTURES = Path(__file__).with_name("fixtures")
RELEASED = Path(__file__).parents[1] / "compatibility/fixtures/signer"
MESSAGE = b"a firmware image"


def logs():
    return Path(os.environ["XDG_STATE_HOME"], "hbsm4")


def forget_logs():
    """As on another machine."""
    shutil.rmtree(logs(), ignore_errors=True)


def owned(path):
    (key,) = signer.info(path)
    return range(key.next_index, key.next_index + key.left)


def adopt(path, **options):
    """All that the file has."""
    signer.adopt_key(path, owned(path)[0], owned(path)[-1], **options)
    return path


def split_off(path, take, new):
    signer.split_key(path, take, new)
    return adopt(new)


class TestKey:
    """A new key in a folder, with a message file beside it."""

    __test__ = False

    def __init__(self, folder, name="lms-sha256-w16-h5", stem="fw", **options):
        signer.keygen(name, folder / stem, **options)
        self.folder = folder
        self.private, self.public = folder / f"{stem}.key", folder / f"{stem}.pub"
        self.cache = folder / f"{stem}.key.cache"
        self.message, self.output = folder / "image.bin", folder / "image.sig"
        self.message.write_bytes(MESSAGE)
        self.variant = self.state.variant

    @property
    def state(self):
        return keyfile.decode(self.private.read_bytes(), self.private)

    @property
    def log(self):
        return history.log_path(self.public.read_bytes())

    def logged_indices(self):
        return [entry["index"] for entry in signer.key_log(self.private) if "index" in entry]

    def rewind(self, content):
        """Goes back to an earlier key file in the one way that the signer cannot notice."""
        self.private.write_bytes(content)
        forget_logs()
        adopt(self.private)

    def sign(self, message=MESSAGE):
        """Signs, and requires the library's one-shot verifier to agree."""
        signed = signer.sign(self.private, message)
        assert self.accepts(signed.signature, message)
        return signed

    def sign_file(self):
        return signer.sign(self.private, self.message, self.output)

    def accepts(self, signature, message=MESSAGE):
        return native.load().verify(self.variant, self.public.read_bytes(), message, signature) == 0

    def skip_to(self, index):
        """Moves the state on, within the trees that it is using."""
        self.private.write_bytes(keyfile.encode(dataclasses.replace(self.state, used=index)))


def lms_index(signature):
    return int.from_bytes(signature[4:8])


def start_child(work):
    """Runs `work` in a forked process. Returns a function that waits for what it returned or
    raised, or for None if the process was killed."""
    native.load()
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            try:
                outcome = work()
            except Exception as error:
                outcome = error
            with open(writer, "wb") as pipe:
                pickle.dump(outcome, pipe)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)

    def wait():
        with open(reader, "rb") as pipe:
            data = pipe.read()
        os.waitpid(child, 0)
        return pickle.loads(data) if data else None

    return wait


def in_child(work):
    return start_child(work)()
