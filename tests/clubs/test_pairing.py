from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from chalicelib.clubs import pairing


def swiss(count, rounds, size=2, seed=1):
    """Plays with results by lot. Yields the field before each round, with that round's tables."""
    rng, points, meetings, byes = Random(seed), dict.fromkeys(range(count), 0.0), Counter(), Counter()
    for played in range(rounds):
        field = pairing.Field(dict(sorted(points.items(), key=lambda each: -each[1])), meetings.copy(), byes.copy())
        tables = (
            pairing.swiss_pairs(field, rounds - played)
            if size == 2
            else pairing.swiss_groups(field, size, size - 1, rng)
        )
        seated = [entrant for table in tables for entrant in table]
        assert len(seated) == len(set(seated))
        yield field, tables
        for table in tables:
            meetings.update(permutations(table, 2))
            for gain, entrant in enumerate(rng.sample(table, len(table))):
                points[entrant] += gain
        for entrant in points.keys() - seated:
            byes[entrant] += 1
            points[entrant] += 1


def repeats(field, tables):
    return sum(field.meetings[pair] for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize("count", [2, 3, 7, 24, 39, 40])
def test_in_a_round_robin_everybody_meets_everybody_once(count):
    rounds = [pairing.round_robin(count, played) for played in range(count - 1 + count % 2)]
    assert sorted(tuple(sorted(pair)) for each in rounds for pair in each) == list(combinations(range(count), 2))
    assert {len({entrant for pair in each for entrant in pair}) for each in rounds} == {count - count % 2}


@pytest.mark.parametrize("count", range(3, 15))
def test_a_swiss_as_long_as_a_round_robin_has_no_repeat_and_no_second_bye(count):
    for seed in range(3):
        for field, tables in swiss(count, count - 1 + count % 2, seed=seed):
            assert (len(tables), repeats(field, tables)) == (count // 2, 0)
            assert not any(field.byes[each] for each in field.points.keys() - {one for pair in tables for one in pair})


def test_a_longer_swiss_spreads_its_repeats_and_byes_evenly():
    *_, (field, _) = swiss(5, 11)
    assert (set(field.meetings.values()), set(field.byes.values())) == ({2}, {2})


def test_a_large_swiss_pairs_close_points_and_gives_the_bye_to_the_bottom():
    for field, tables in swiss(199, 8):
        (resting,) = field.points.keys() - {one for pair in tables for one in pair}
        assert field.points[resting] == min(points for each, points in field.points.items() if not field.byes[each])
        gaps = [abs(field.points[one] - field.points[other]) for one, other in tables]
        assert (repeats(field, tables), max(gaps) <= 1, sum(gaps) <= 8) == (0, True, True)


@pytest.mark.parametrize(
    ("count", "sizes"), [(3, [3]), (5, [4]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3]), (10, [4, 3, 3]), (12, [4, 4, 4])]
)
def test_tables_of_four_are_made_one_short_rather_than_give_byes(count, sizes):
    assert [[len(table) for table in tables] for _, tables in swiss(count, 2, size=4)] == [sizes] * 2


def test_byes_at_larger_tables_go_round():
    *_, (field, _) = swiss(8, 5, size=6)
    assert field.byes == dict.fromkeys(range(8), 1)


@pytest.mark.parametrize(("count", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (24, 4, 4), (200, 4, 8), (60, 6, 4)])
def test_larger_tables_avoid_repeats_too(count, size, rounds):
    assert [repeats(*each) for each in swiss(count, rounds, size)] == [0] * rounds
