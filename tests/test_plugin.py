import os
import subprocess
import sys

import pytest

from tests.server import ROOT

pytestmark = pytest.mark.once


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skipped_test_is_named_and_fails_only_in_ci(tmp_path, ci, status):
    test = tmp_path / "test_phone.py"
    test.write_text("import pytest\ndef test_tap(): pytest.skip('no Chromium')\n")
    options = ["-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", "--noconftest", "-n", "1"]
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "test", *options, test],
        env={**os.environ, "CI": ci, "COLUMNS": "400"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stdout
    assert "test_tap - Skipped: no Chromium" in done.stdout
