"""The Phaser example, with each planted fault."""

import shutil

import pytest
from browsers import GAMES
from examples import FAULTS, assert_only_its_claim_fails, edit


@pytest.mark.parametrize("fault", ["", *FAULTS])
def test_example(cli, fault):
    shutil.copy(GAMES / "examples/browser/suite.txtpb", ".")
    edit("suite.txtpb", '"../.."', f'"{GAMES}"')
    edit("suite.txtpb", "index.html", f"index.html?fault={fault}")
    assert_only_its_claim_fails(cli, "suite.txtpb", fault)
