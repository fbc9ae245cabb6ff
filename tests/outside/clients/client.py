"""Calls every operation through the client that openapi-python-client generates."""

import os

from gridstep_client import Client
from gridstep_client.api.box_delivery import (
    batch_box_delivery,
    generate_box_delivery,
    grade_box_delivery,
    pack_box_delivery,
    positions_box_delivery,
    reachable_box_delivery,
    replay_box_delivery,
    solve_box_delivery,
)
from gridstep_client.api.service import check_health
from gridstep_client.api.two_coins import (
    batch_two_coins,
    generate_two_coins,
    grade_two_coins,
    pack_two_coins,
    positions_two_coins,
    reachable_two_coins,
    replay_two_coins,
    solve_two_coins,
)
from gridstep_client.models import (
    BatchRequest,
    GenerateRequest,
    GradeRequest,
    GradeVerdict,
    PackRequest,
    PositionsRequest,
    ProblemCode,
    ReachableRequest,
    ReplayOutcome,
    ReplayRequest,
    SolutionStatus,
    SolveRequest,
)

client = Client(base_url=os.environ["URL"], raise_on_unexpected_status=True)
assert check_health.sync(client=client).status == "ok"

for solve, replay, batch, grid, moves in [
    (solve_box_delivery, replay_box_delivery, batch_box_delivery, ["2111", "0030"], "RD"),
    (solve_two_coins, replay_two_coins, batch_two_coins, ["####", "#oo.", "####"], "RR"),
]:
    solution = solve.sync(client=client, body=SolveRequest(grid=grid, include_moves=True, include_solution_count=True))
    assert (solution.status, solution.steps, solution.moves) == (SolutionStatus.SOLVED, 2, moves)
    assert solution.solution_count == 1

    game = replay.sync(
        client=client, body=ReplayRequest(grid=grid, moves="R", include_hint=True, include_positions=True)
    )
    assert (game.outcome, game.hint.moves, game.positions[1]) == (ReplayOutcome.IN_PROGRESS, moves[1], game.cells)

    puzzles = [SolveRequest(grid=grid, max_steps=1), SolveRequest(grid=["?"])]
    limited, invalid = batch.sync(client=client, body=BatchRequest(puzzles=puzzles)).results
    assert (limited.solution.steps, invalid.error.code) == (None, ProblemCode.INVALID_GRID)

    problem = solve.sync(client=client, body=SolveRequest(grid=[grid[0], "?"]))
    assert (problem.status, problem.code, problem.row) == (422, ProblemCode.INVALID_GRID, 1)

for generate, grade, list_positions in [
    (generate_box_delivery, grade_box_delivery, positions_box_delivery),
    (generate_two_coins, grade_two_coins, positions_two_coins),
]:
    level = generate.sync(client=client, body=GenerateRequest(rows=7, columns=7, steps=5, seed=1))
    assert (len(level.grid), level.steps, level.seed) == (7, 5, 1)

    grades = grade.sync(client=client, body=GradeRequest(grid=level.grid, attempts=[level.moves, "?"]))
    assert [result.verdict for result in grades.results] == [GradeVerdict.SHORTEST, GradeVerdict.INVALID]

    positions = list_positions.sync(client=client, body=PositionsRequest(grid=level.grid)).positions
    assert positions[0].steps_left == grades.fewest_steps == 5

    problem = generate.sync(client=client, body=GenerateRequest(rows=1, columns=2, steps=5))
    assert problem.code == ProblemCode.NO_LEVEL_FOUND

for pack, find_reachable, grid in [
    (pack_box_delivery, reachable_box_delivery, ["2113", "0000", "0110"]),
    (pack_two_coins, reachable_two_coins, ["oo..", "####", "#..#"]),
]:
    levels = pack.sync(client=client, body=PackRequest(rows=7, columns=7, min_steps=5, max_steps=6, count=2)).levels
    assert [level.steps for level in levels] == [5, 6]

    assert find_reachable.sync(client=client, body=ReachableRequest(grid=grid)).reachable[2] == "0000"

print("the Python client works")
