import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, settings

from deckforge.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    phases=[Phase.explicit, Phase.generate],  # shrinking a workbook takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    """Each test runs in a folder of its own, and never sees the user's saved data."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKFORGE_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture
def run():
    """Run the command line. The result has exit_code, stdout and stderr."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run
