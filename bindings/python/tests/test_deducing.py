"""Problems of clues, against the command."""

import pickle

import pytest

import shogi_reach as sr

COOKED = "8手で詰み; 成る手あり; 初手は金; 最終手は成る手"
INTENDED = "startpos moves 4i5h 8c8d 5i6h 8d8e 6h7h 8e8f 5h6h 8f8g+"


def test_it_is_the_commands_answer(command, tmp_path):
    path = tmp_path / "問題.txt"
    path.write_bytes(COOKED.replace("; ", "\r\n").encode("shift_jis"))
    [expected] = command("deduce", str(path), "--without-each", "--intended", INTENDED)
    found = sr.deduce(path, without_each=True, intended=INTENDED)
    assert (found.verdict, found.games) == ("cooked", int(expected["games"]))
    assert found.solutions == expected["solutions"]
    assert [clue.games_without for clue in found.clues] == [
        int(clue["games_without"]) for clue in expected["clues"]
    ]
    assert [clue.needless for clue in found.clues] == [True, None, None]
    assert sr.deduce(f"{COOKED}; {found.proposals[0].text}").solutions == found.solutions[:1]
    assert pickle.loads(pickle.dumps(found)) == found
    found.save(tmp_path / "games.kif")
    assert sr.check(tmp_path / "games.kif").sfen == found.sfen


def test_a_search_that_is_stopped_has_no_count():
    found = sr.deduce("mate 11; no promote", max_nodes=20_000, lang="ja")
    assert (found.games, found.complete) == (None, False)
    assert "成る手はない" in str(found)


def test_a_mistake_has_its_place():
    with pytest.raises(sr.InvalidInput) as raised:
        sr.deduce("mate 9\nno promotion")
    assert (raised.value.line, raised.value.column) == (2, 4)
