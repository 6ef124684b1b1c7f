"""The stored format of records."""

import json
import shutil
from pathlib import Path

import pytest

from hbsm4 import records
from hbsm4.support import stored
from tests.compatibility.user import FIXTURES

FIXTURE = FIXTURES / "records/record-format-1.json"


def test_format_1_still_opens_and_keeps_its_file_name(tmp_path):
    record = records.read(FIXTURE)
    assert (record.variant, record.clock, record.verify.samples) == (
        "lms-sha256-w16-h5",
        "model",
        32,
    )
    path = records.save(record, tmp_path)
    assert path.relative_to(tmp_path) == Path("mps2-an386/lms-sha256-w16-h5.m4.e04f38014607.json")
    assert records.read(path) == record
    assert record.model_dump(mode="json", exclude_unset=True) == json.loads(FIXTURE.read_text())
    assert record.conditions.setting == records.PAPER_SETTING


def test_line_ends_a_byte_order_mark_and_new_fields_do_not_matter(tmp_path):
    text = FIXTURE.read_text().replace("{", '{"later": 1,', 1).replace("\n", "\r\n")
    (tmp_path / "a.json").write_text(text, encoding="utf-8-sig")
    assert records.read(tmp_path / "a.json") == records.read(FIXTURE)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "[]",
        lambda text: text[:-20],
        lambda text: text.replace('"format": 1', '"format": 2'),
        lambda text: text.replace('"format": 1,', ""),
        lambda text: text.replace('"clock": "model"', '"clock": "sundial"'),
        lambda text: text.replace('"cycles": ', '"cycles": 9'),
        lambda text: text.replace('"stack": ', '"stack": -'),
        lambda text: text + " " * stored.MAX_BYTES,
    ],
)
def test_a_damaged_record_is_named_and_the_rest_load(tmp_path, damage):
    shutil.copy(FIXTURE, tmp_path)
    (tmp_path / "bad.json").write_text(damage(FIXTURE.read_text()))
    loaded = records.load([tmp_path])
    assert len(loaded.records) == 1
    (line,) = loaded.damaged
    assert line.startswith(f"{tmp_path / 'bad.json'}: ")


def test_records_of_different_conditions_are_never_joined():
    record = records.read(FIXTURE)
    conditions = record.conditions.model_copy(update={"compiler": "another"})
    with pytest.raises(ValueError, match="different conditions"):
        record.completed_by(record.model_copy(update={"conditions": conditions}))
