"""Every golden transcript, run in JSON, against the published schema."""

import json
import subprocess
from pathlib import Path
from typing import Any

import pytest
from jsonschema import Draft202012Validator  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((ROOT / "docs/replies.schema.json").read_text(encoding="utf-8"))


def closed(schema: Any) -> Any:
    """The published schema lets later releases add keys. This one lets no key go undescribed."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(part) for key, part in schema.items()}
    for key, value in schema.get("properties", {}).items():
        schema["properties"][key] = close(value)
    if "items" in schema:
        schema["items"] = close(schema["items"])
    return schema


def close(schema: Any) -> Any:
    return {**schema, "unevaluatedProperties": False} if isinstance(schema, dict) else schema


STRICT = Draft202012Validator(close(closed(SCHEMA)))


def transcripts() -> dict[str, str]:
    found = {path.name: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("tests/golden/*.golden"))}
    examples = (ROOT / "protocol.md").read_text(encoding="utf-8").split("```golden\n")[1:]
    return found | {f"protocol.md-{place}": text.partition("```")[0] for place, text in enumerate(examples, 1)}


def native_commands(transcript: str) -> list[str]:
    """Those up to any switch to UCI or UGI, which have no JSON form."""
    commands = [line[1:].strip() for line in transcript.split("\n") if line.startswith(">")]
    ends = [place for place, command in enumerate(commands) if command.lower() in ("uci", "ugi", "quit")]
    return [command for command in commands[: min(ends, default=None)] if "name format" not in command.lower()]


def test_the_schema_is_one_and_refuses_what_it_should() -> None:
    Draft202012Validator.check_schema(SCHEMA)
    move = {"step": [1, 2], "cross": [3, 4]}
    assert STRICT.is_valid({"ok": True, "bestmove": move})
    for line in (
        {"ok": True, "bestmove": move, "more": 1},
        {"ok": True, "bestmove": {**move, "more": 1}},
        {"ok": True, "nodes": 7},
        {"ok": False},
        {"event": "path"},
    ):
        assert not STRICT.is_valid(line), line


@pytest.mark.parametrize("name", transcripts())
def test_a_transcript_in_json_fits_the_schema(binary: str, tmp_path: Path, name: str) -> None:
    # The transcripts name files as ../data/NAME, and the manual's examples in their own folder.
    folder = tmp_path / "golden"
    folder.mkdir()
    (tmp_path / "data").symlink_to(ROOT / "tests/data")
    (folder / "fewestdrops.txt").symlink_to(ROOT / "tests/data/handout/fewestdrops.txt")
    commands = native_commands(transcripts()[name])
    script = "".join(command + "\n" for command in commands).encode()
    output = subprocess.run(
        [binary, "--json", "--seed", "0"], input=script, cwd=folder, capture_output=True, check=True
    )

    lines = [json.loads(line) for line in output.stdout.splitlines()]
    assert sum("ok" in line for line in lines) == len(commands)
    assert [line for line in lines if not STRICT.is_valid(line)] == []
