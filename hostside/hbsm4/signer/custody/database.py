"""The shared ledger's tables in PostgreSQL (docs/formats.md). They never hold a secret."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from hbsm4.errors import RunError, UsageError
from hbsm4.signer.custody import logfile

if TYPE_CHECKING:
    import psycopg

VERSION = 1
_TABLES = f"""
CREATE TABLE hbsm4_format AS SELECT {VERSION} AS version;
CREATE TABLE hbsm4_ranges (
    share bytea PRIMARY KEY,
    public_key bytea NOT NULL,
    home text NOT NULL,
    first_index numeric(20) NOT NULL,
    next_index numeric(20) NOT NULL,
    end_index numeric(20) NOT NULL,
    trees bytea[] NOT NULL,
    stopped text
);
CREATE TABLE hbsm4_events (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    public_key bytea NOT NULL,
    entry text NOT NULL
)"""
# A restored dump, a copied database, a promoted standby and a recovery to an earlier time may each
# lack commits. Each changes one of these; the last is the server's timeline.
_HOME = """
SELECT concat_ws('/', system_identifier,
    (SELECT oid FROM pg_database WHERE datname = current_database()),
    'hbsm4_ranges'::regclass::oid, left(pg_walfile_name(pg_current_wal_lsn()), 8))
FROM pg_control_system()"""
_WEAKNESSES = """
SELECT name || ' is off' FROM pg_settings
WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'
UNION SELECT 'its table is not logged' FROM pg_class
WHERE oid = to_regclass('hbsm4_ranges') AND relpersistence <> 'p'"""
_SET_UP_LOCK = int.from_bytes(b"hbsm4")
_CONNECT_SECONDS = 10
# libpq's messages quote the URL's parts, and a mistyped password can be among them.
_CAUSES = {
    "password": "it wants another password",
    "does not exist": "its database or role does not exist",
    "pg_hba": "it does not admit this user from this host",
    "timeout": "it did not answer in time",
    "host name": "its host is unknown",
    "resolve host": "its host is unknown",
    "SSL": "TLS failed",
    "the database system is": "it is starting or stopping",
}


class Row(NamedTuple):
    """The indices of one shared file."""

    share: bytes
    public_key: bytes
    home: str
    first_index: int
    next_index: int
    end_index: int
    trees: Sequence[bytes] = ()  # as in the key file, once it has signed here
    stopped: str | None = None  # why nobody may sign


class Database:
    """One transaction. Nothing lasts without `commit`."""

    def __init__(self, connection: "psycopg.Connection[Any]") -> None:
        self._connection = connection

    def _value(self, query: str) -> Any:
        row = self._connection.execute(query).fetchone()
        return row and row[0]

    def require_durability(self) -> None:
        if weakness := self._value(_WEAKNESSES):
            raise UsageError(
                f"the ledger does not commit durably ({weakness}), so a crash could make it give "
                "out an index again"
            )

    def has_tables(self) -> bool:
        if not self._value("SELECT to_regclass('hbsm4_format') IS NOT NULL"):
            return False
        if (version := self._value("SELECT max(version) FROM hbsm4_format")) not in (None, VERSION):
            raise UsageError(f"the ledger has format version {version}; this hbsm4 reads {VERSION}")
        return True

    def set_up(self) -> None:
        """Makes the tables if need be. Until the commit, nobody else adds a range."""
        self.require_durability()
        self._connection.execute("SELECT pg_advisory_xact_lock(%s)", [_SET_UP_LOCK])
        if not self.has_tables():
            self._connection.execute(_TABLES)
        elif not self._value("SELECT count(*) FROM hbsm4_format"):
            self._connection.execute("INSERT INTO hbsm4_format VALUES (%s)", [VERSION])

    def home(self) -> str:
        return str(self._value(_HOME))

    def locked_rows(self, column: str, value: bytes) -> list[Row]:
        """Waits for whoever holds them, and then reads what that transaction left."""
        query = f"SELECT {', '.join(Row._fields)} FROM hbsm4_ranges WHERE {column} = %s FOR UPDATE"
        return [
            Row(share, key, home, int(first), int(following), int(end), trees, stopped)
            for share, key, home, first, following, end, trees, stopped in self._connection.execute(
                query, [value]
            )
        ]

    def write(self, row: Row, entry: logfile.Entry) -> None:
        columns, later = ", ".join(Row._fields), Row._fields[1:]
        self._connection.execute(
            f"INSERT INTO hbsm4_ranges ({columns}) VALUES ({', '.join(['%s'] * len(row))}) "
            f"ON CONFLICT (share) DO UPDATE SET {', '.join(f'{c} = EXCLUDED.{c}' for c in later)}",
            row._replace(trees=list(row.trees)),
        )
        self._connection.execute(
            "INSERT INTO hbsm4_events (public_key, entry) VALUES (%s, %s)",
            [row.public_key, json.dumps({"time": logfile.now(), **entry})],
        )

    def commit(self) -> None:
        self.require_durability()  # the settings may have changed during a long turn
        self._connection.commit()

    def entries(self, public_key: bytes) -> list[logfile.Entry]:
        query = "SELECT entry FROM hbsm4_events WHERE public_key = %s ORDER BY number"
        rows = self._connection.execute(query, [public_key]).fetchall() if self.has_tables() else []
        return [json.loads(entry) for (entry,) in rows]


@contextlib.contextmanager
def connected(url: str) -> Iterator[Database]:
    """No message shows the URL, or a part of it."""
    try:
        import psycopg
    except ImportError:
        raise UsageError("the shared ledger needs psycopg: install hbsm4[ledger]") from None
    try:
        settings: dict[str, Any] = {"connect_timeout": _CONNECT_SECONDS}
        settings |= psycopg.conninfo.conninfo_to_dict(url)
        settings["client_encoding"] = "utf8"  # or a database in SQL_ASCII gives bytes for text
        connection = psycopg.connect(**settings)
    except (psycopg.ProgrammingError, UnicodeError):
        raise UsageError("the ledger's URL is not like postgresql://USER@HOST/DATABASE") from None
    except psycopg.Error as error:
        cause = next((_CAUSES[word] for word in _CAUSES if word in str(error)), "nothing answers")
        raise RunError(f"cannot reach the ledger: {cause}") from None
    with contextlib.closing(connection):
        try:
            connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
            # A job whose machine vanishes must not keep its row locked for hours.
            connection.execute("SET LOCAL tcp_keepalives_idle = 60")
            yield Database(connection)
        except psycopg.Error as error:
            cause = error.diag.message_primary or "the connection was lost"
            raise RunError(f"the ledger failed: {cause}") from None
