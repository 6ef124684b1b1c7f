"""A PostgreSQL server of the tests' own, on a Unix socket alone."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

NOBODY = 65534


class Server:
    def __init__(self):
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        self.programs = Path(self.programs or shutil.which("initdb")).parent
        self.folder = Path(tempfile.mkdtemp(prefix="hbsm4-pg-"))  # a socket's path must be short
        self.data, self._numbers = self.folder / "data", itertools.count()
        if os.geteuid() == 0:
            os.chown(self.folder, NOBODY, NOBODY)
        self.run("initdb", "--auth=trust", "--username=tester", "--no-sync", "--locale=C")
        self.start()

    def run(self, program, *arguments):
        user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        command = [self.programs / program, "-D", self.data, *arguments]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=True, **user)

    def start(self, settings=""):
        options = f"-k {self.folder} -c listen_addresses= {settings}"
        self.run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)

    def crash(self):
        """No checkpoint is written, so the next start recovers from the write-ahead log."""
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, database):
        return f"postgresql://tester:hunter2@/{database}?host={self.folder}"

    def new_database(self, template="template0"):
        name = f"ledger{next(self._numbers)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)


def name_of(url):
    return psycopg.conninfo.conninfo_to_dict(url)["dbname"]


def sql(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None
