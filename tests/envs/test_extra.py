import sys

import pytest

from fourfold.envs.extra import MissingExtraError, need


@pytest.mark.parametrize(("python", "advice"), [((3, 14), "pip install"), ((3, 15), "Python 3.14")])
def test_a_missing_pettingzoo_gets_advice_that_works(monkeypatch, python, advice):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pettingzoo", None)
        patch.setattr(sys, "version_info", python)
        with pytest.raises(MissingExtraError, match=advice):
            need("pettingzoo")
