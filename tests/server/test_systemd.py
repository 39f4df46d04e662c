import re
import subprocess
import sys
from pathlib import Path

from tests.programs import ROOT, need_program


def test_the_hosting_guides_units_are_sound(tmp_path):
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    units = re.findall(r"```ini\n# (\S+)\n(.*?)```", page, re.DOTALL)
    for name, text in units:
        installed = text.replace("/opt/fourfold/bin", str(Path(sys.executable).parent))
        (tmp_path / name).write_text(installed, encoding="utf-8")
    command = [need_program("systemd-analyze"), "verify", *(tmp_path / name for name, _ in units)]
    checked = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (len(units), checked.returncode, checked.stdout + checked.stderr) == (3, 0, "")
