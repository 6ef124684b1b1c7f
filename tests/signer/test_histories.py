"""Random histories over several machines and both ledgers: no index is ever used twice.

The users copy and restore files wherever they like, and lose logs and the database. Only when they
adopt do they tell the truth.
"""

import contextlib
import os
import random
from dataclasses import dataclass

import pytest

from hbsm4 import signer
from hbsm4.errors import UsageError
from hbsm4.signer.custody import keyfile
from hbsm4.signer.custody.allotment import Allotment
from tests.marks import full
from tests.signer.postgres import sql
from tests.signer.support import MESSAGE, TestKey, forget_logs

SCHEMES = (
    "lms-sha256-w4-h5",
    "hss-sha256-w4-h6-d2",
    "xmss-robust-sha256-w4-h5",
    "xmssmt-robust-sha256-w4-h6-d3",
)
MACHINES, DATABASE = ("a", "b", "c"), "database"


@dataclass
class Account:
    """The truth about one file and all its copies."""

    free: set
    voucher: str | None  # a machine, the database, or nothing
    is_shared: bool = False


class World:
    def __init__(self, folder, name, chance, url):
        self.folder, self.chance, self.url = folder, chance, url
        self.go_to("a")
        self.key = TestKey(folder, name)
        self.accounts = {self.key.private: Account(set(range(self.key.variant.capacity)), "a")}
        self.signed = set()

    def go_to(self, machine):
        self.machine = machine
        os.environ["XDG_STATE_HOME"] = str(self.folder / machine)

    def step(self, action):
        path = self.chance.choice(list(self.accounts))
        account, state = self.accounts[path], keyfile.decode(path.read_bytes(), path)
        at_home = account.voucher in MACHINES and self.chance.random() < 0.7
        self.go_to(account.voucher if at_home else self.chance.choice(MACHINES))
        self.owned, self.is_shared = set(range(state.used, state.end)), bool(state.share)
        action(self, path, account)

    def new_file(self, account):
        path = self.folder / f"{len(self.accounts)}.key"
        self.accounts[path] = account
        return path

    def only_if(self, condition):
        return contextlib.nullcontext() if condition else pytest.raises(UsageError)

    def is_vouched(self, account):
        is_current = self.owned and self.owned <= account.free
        return account.voucher == self.machine and is_current and not self.is_shared

    def sign(self, path, account):
        through_database = self.is_shared and account.voucher == DATABASE and account.free
        with self.only_if(through_database or self.is_vouched(account)):
            signed = signer.sign(path, MESSAGE, ledger=self.url if self.is_shared else None)
            assert signed.index not in self.signed and self.key.accepts(signed.signature)
            self.signed.add(signed.index)
            account.free.remove(signed.index)

    def split(self, path, account):
        left, new = len(self.owned), self.folder / f"{len(self.accounts)}.key"
        take = self.chance.choice([left, 2, 3, left // 2]) % (left + 1) or 1
        with self.only_if(self.is_vouched(account)):
            signer.split_key(path, take, new)
            given = set(sorted(self.owned)[-take:])
            account.free -= given
            self.new_file(Account(given, None))

    def share(self, path, account):
        with self.only_if(self.is_vouched(account)):
            signer.share_key(path, self.url)
            account.voucher, account.is_shared = DATABASE, True

    def copy(self, path, account):
        self.new_file(account).write_bytes(path.read_bytes())

    def recover(self, path, account):
        usable = account.free & self.owned
        if account.voucher == self.machine and usable and not self.is_shared:
            assert signer.recover_key(path).left == len(usable)
        else:
            with contextlib.suppress(UsageError):
                assert signer.recover_key(path).left == 0

    def adopt(self, path, account):
        usable = sorted(account.free & self.owned)[self.chance.choice([0, 0, 1]) :]
        if account.voucher is None and usable and self.is_shared == account.is_shared:
            url = self.url if self.is_shared else None
            signer.adopt_key(path, usable[0], usable[-1], ledger=url)
            account.free, account.voucher = set(usable), DATABASE if url else self.machine

    def _forget(self, voucher):
        for each in self.accounts.values():
            each.voucher = None if each.voucher == voucher else each.voucher

    def lose_log(self, *_):
        forget_logs()
        self._forget(self.machine)

    def lose_database(self, *_):
        sql(self.url, "DROP TABLE IF EXISTS hbsm4_format, hbsm4_ranges, hbsm4_events")
        self._forget(DATABASE)


ODDS = {World.sign: 16, World.split: 5, World.copy: 4, World.recover: 6, World.adopt: 12}
ODDS |= {World.share: 2, World.lose_log: 1, World.lose_database: 0.5}


def live(folder, seed, url):
    chance = random.Random(seed)
    world = World(folder, SCHEMES[seed % len(SCHEMES)], chance, url)
    for action in chance.choices(list(ODDS), list(ODDS.values()), k=150):
        world.step(action)
    return world.signed


@pytest.mark.parametrize("seed", [*range(12), *map(full, range(12, 100))])
def test_no_history_uses_an_index_twice_or_refuses_a_sound_key(tmp_path, database, seed):
    assert live(tmp_path, seed, database)


def test_a_log_that_vouches_for_any_file_is_caught(tmp_path, database, monkeypatch):
    def anything(_, state):
        return Allotment().with_file(state, "vouched")._meeting(state).__next__()

    monkeypatch.setattr(Allotment, "vouched_part", anything)
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        live(tmp_path, 0, database)
