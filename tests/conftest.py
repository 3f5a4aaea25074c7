import gc
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.migrated import copy_migrated_database

pytest.register_assert_rewrite("tests.machines")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("deep", settings.get_profile("seeded"), max_examples=1200)
settings.load_profile("seeded")

gc.set_threshold(50_000)


def pytest_collection_finish():
    """What was imported stays, so the garbage collector need not look through it again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _same_examples_in_any_order():
    """Hypothesis mixes in values from whichever of our modules are loaded, with no setting for it.

    Its own list of awkward values stays.
    """
    with patch.object(providers, "_get_local_constants", providers.Constants):
        yield


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, start from a copy of a migrated database. PostgreSQL's is migrated each time."""
    if connection.vendor != "sqlite":
        return False
    copy_migrated_database(Path(connection.settings_dict["TEST"]["NAME"]))
    return True
