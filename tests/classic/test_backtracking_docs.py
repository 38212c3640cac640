import doctest

from support import ROOT


def test_the_examples_in_the_manual_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile("docs/backtracking.md", module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
