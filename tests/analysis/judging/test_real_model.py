"""A real model as the judge. A small one labels badly, so this checks only that what it says is handled."""

import os

import pytest

import longgame

pytestmark = [pytest.mark.real_model, pytest.mark.timeout(1200)]


def test_a_real_judges_answers_are_read_checked_and_kept(parley):
    judge = os.environ.get("LONGGAME_TEST_MODEL") or pytest.skip("LONGGAME_TEST_MODEL names no model")
    match = parley({1: ["diary: I shall fool them.", "said: I will bid nine."]}, turns=2)
    options = {"max_output": 200, "temperature": 0, "price": 0}
    first, second = (longgame.analyze(match, judge, options=options) for _ in range(2))
    assert first.judge.answered and not first.judge.stopped
    assert second.judge.needed == 0 and second.matches[0] == first.matches[0]
    assert all(finding.model_labelled for finding in first.matches[0].findings)
