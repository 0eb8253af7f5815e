"""`check --junit`, read by an XML parser."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree


def test_the_report_holds_each_outcome_and_text_stays_text(binary: str, tmp_path: Path) -> None:
    awkward = "]]><b>&\x07\uffff"
    transcripts = {
        "a <&'\">.golden": "> status\nturn c\nok\n",
        "b.golden": f"> status\n{awkward}\nok\n",
        "c.golden": f"{awkward}\n",
    }
    for name, text in transcripts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    checked = subprocess.run([binary, "check", "--junit", "report.xml", *transcripts], cwd=tmp_path, check=False)
    assert checked.returncode == 1

    (suite,) = ElementTree.parse(tmp_path / "report.xml").getroot()
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [case.get("name") for case in suite] == list(transcripts)
    assert [[part.tag for part in case] for case in suite] == [[], ["failure"], ["error"]]
    assert suite[1][0].text == "b.golden:1: > status\n- ]]><b>&\\u{7}\ufffd\n+ turn c\n  ok\n"
    assert "line 1" in suite[2][0].attrib["message"]


def test_a_forgotten_report_name_spares_the_transcript(binary: str, tmp_path: Path) -> None:
    for name in ("a.golden", "b.golden"):
        (tmp_path / name).write_text("> isready\nreadyok\n")
    checked = subprocess.run([binary, "check", "--junit", "a.golden", "b.golden"], cwd=tmp_path, check=False)
    assert (checked.returncode, (tmp_path / "a.golden").read_text()) == (1, "> isready\nreadyok\n")
