import json

import pytest

import pinned
from support import DATA


@pytest.mark.parametrize("kind", pinned.KINDS, ids=lambda kind: kind.__name__)
def test_what_the_first_release_gave_never_changes(kind):
    assert pinned.digest(kind) == json.loads((DATA / "release_0_1_digests.json").read_bytes())[kind.__name__]
