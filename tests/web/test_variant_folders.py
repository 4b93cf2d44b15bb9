"""Keeps each variant's page code in its own folder, behind its one entry in the registry."""

import json
import re

import pytest

from tests.support.server import ROOT

SOURCE = ROOT / "clients/web/src"
FOLDERS = sorted(path.name for path in (SOURCE / "variants").iterdir() if path.is_dir())


def words_of(text):
    """Splits identifiers too, so that `isGin`, `GIN_BONUS` and `gin-table` all hold the word "gin"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|[\W_]+", " ", text)
    return f" {' '.join(spaced.lower().split())} "


def without_title(path):
    """One game's title may hold another's, as "Kontrakt-Rommé" does."""
    return re.sub(r'^  "title": .*', "", path.read_text(encoding="utf-8"), flags=re.MULTILINE)


@pytest.mark.parametrize("folder", FOLDERS)
def test_only_its_own_folder_and_the_two_lists_name_a_variant(folder):
    home = SOURCE / "variants" / folder
    titles = [json.loads(path.read_text(encoding="utf-8")).get("title") for path in home.glob(f"{folder}.*.json")]
    titles = list(filter(None, titles))
    names = [words_of(name) for name in (folder, *titles)]
    # A folder without a title holds a family, on which other variants build.
    allowed = home if titles else home.parent
    naming = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.*")
        if not path.is_relative_to(allowed) and any(name in words_of(without_title(path)) for name in names)
    }
    assert naming - {"variants/guides.js"} == ({"variants/registry.js"} if titles else set())
