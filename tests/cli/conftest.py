import json
import sys

import pytest

from game.cli.app import main


@pytest.fixture
def neurosquad(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def call(line, status=0):
        monkeypatch.setattr(sys, "argv", ["neurosquad", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        if status:
            assert not printed.out
            return printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return call
