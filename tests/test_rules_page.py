from runpy import run_path

from tests.programs import ROOT


def test_the_rules_page_and_its_pictures_are_current():
    docs = ROOT / "docs"
    expected = run_path(str(docs / "rules" / "build.py"))["files"]()
    paths = [docs / "rules.md", *docs.glob("rules/*.svg")]
    found = {path.relative_to(docs).as_posix(): path.read_text("utf-8") for path in paths}
    assert found == expected, "run: python docs/rules/build.py"
