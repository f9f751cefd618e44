"""The census and the parts of L, against the command."""

from pathlib import Path

import pytest

import shogi_reach as sr


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"plies": 2, "handicap": "two-piece"}, ["--plies=2", "--handicap=two-piece"]),
        ({"plies": 4, "variant": "minishogi"}, ["--plies=4", "--variant=minishogi"]),
        (
            {"plies": 3, "variant": "minishogi", "mates": True},
            ["--plies=3", "--variant=minishogi", "--mates"],
        ),
    ],
)
def test_census(command, keywords, flags):
    expected = [{key: int(n) for key, n in row.items()} for row in command("census", *flags)]
    found = sr.census(**keywords)
    assert found.to_dict()["rows"] == expected
    assert sr.merge([sr.census(**keywords, shard=(index, 2)) for index in (2, 1)]) == found
    assert "mate positions" in str(found)


def test_a_census_that_is_too_deep_is_refused():
    with pytest.raises(sr.InvalidInput, match="too many games"):
        sr.census(30)


def test_parts(command):
    [expected] = command("estimate", "--variant=minishogi", "--samples=4096", "--by=promoted")
    found = sr.estimate(4096, variant="minishogi", by="promoted")
    assert [part.estimate for part in found.by] == [part["estimate"] for part in expected["by"]]
    assert found.by[0].placements == int(expected["by"][0]["placements"])
    assert "by promoted pieces" in found.svg


def test_the_recorded_tables_are_those_of_the_records():
    research = Path(__file__).parents[3] / "docs/research"
    rows = sr.recorded_census().rows
    assert rows[:5] == sr.census(4).rows
    assert rows[-1:] == sr.merge(research / "census-mates-11.json").rows
    assert rows[-1].games is None
    assert "詰みの局面" in str(sr.recorded_census("judkins", lang="ja"))
    assert sr.recorded_estimate("in-hand") == sr.merge(research / "estimate-in-hand.json")
    with pytest.raises(sr.InvalidInput, match="in-hand"):
        sr.recorded_estimate("hands")
