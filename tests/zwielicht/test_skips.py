import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "source",
    ["def test_it(): pytest.skip('no dice')", "pytest.skip('no dice', allow_module_level=True)"],
)
def test_a_skip_fails_in_ci_with_its_reason(tmp_path, source):
    (tmp_path / "test_it.py").write_text(f"import pytest\n{source}\n")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=os.environ | {"CI": "true", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert result.returncode in (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED)
    assert "With CI=true a skip fails. Skipped: no dice" in result.stdout
