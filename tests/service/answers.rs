//! Solve, replay and batch on good input.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::grids::{Terrain, generate_shaft};
use crate::support::reference::{BoxRules, CoinRules, Rules, Verdict};
use crate::support::server::Process;

fn build_solved(steps: u32) -> Value {
    json!({"status": "solved", "steps": steps})
}

fn build_unsolved(status: &str) -> Value {
    json!({"status": status, "steps": null})
}

fn build_cells(cells: &[(i32, i32)]) -> Value {
    cells.iter().map(|(row, column)| json!({"row": row, "column": column})).collect()
}

fn build_corridor(presses: usize) -> Value {
    let wall = "#".repeat(presses + 2);
    json!([wall, format!("#oo{}", ".".repeat(presses - 1)), wall])
}

#[test]
fn the_box_follows_each_rule() {
    let server = Process::start("");
    for (rule, grid, answer) in [
        ("an end touches the goal", json!(["3112"]), build_solved(1)),
        ("the centre alone holds", json!(["0132"]), build_solved(1)),
        ("both ends hold", json!(["3012"]), build_solved(1)),
        ("one end does not hold", json!(["3002"]), build_unsolved("unsolvable")),
        ("nothing may overhang", json!(["2", "1", "3"]), build_unsolved("unsolvable")),
        ("standing needs ground", json!(["31101112"]), build_unsolved("unsolvable")),
        ("any goal will do", json!(["3111211111113"]), build_solved(2)),
        ("the start is ground", json!(["1031", "0100", "2110", "1101"]), build_solved(6)),
        ("the smallest map", json!(["23"]), build_unsolved("unsolvable")),
    ] {
        assert_eq!(
            server.post("/box-delivery", &json!({"grid": grid})).assert_ok_json(),
            answer,
            "{rule}"
        );
    }
}

#[test]
fn coins_have_a_limit_of_ten_unless_it_is_changed() {
    let server = Process::start("");
    for (request, answer) in [
        (json!({"grid": build_corridor(10)}), build_solved(10)),
        (json!({"grid": build_corridor(11)}), build_unsolved("limit_reached")),
        (
            json!({"grid": build_corridor(11), "max_steps": null, "include_moves": null}),
            build_unsolved("limit_reached"),
        ),
        (json!({"grid": build_corridor(11), "max_steps": 11.0}), build_solved(11)),
        (json!({"grid": build_corridor(11), "max_steps": i32::MAX}), build_solved(11)),
        (json!({"grid": build_corridor(1), "max_steps": 0}), build_unsolved("limit_reached")),
        (json!({"grid": [".o.", "###", ".o."], "max_steps": 99}), build_solved(1)),
        (json!({"grid": ["###", ".o.", "###", "#o#", "###"], "max_steps": 99}), build_solved(2)),
        (
            json!({"grid": ["#.#.#", "#o#o#", "#####"], "max_steps": 99}),
            build_unsolved("unsolvable"),
        ),
    ] {
        assert_eq!(server.post("/two-coins", &request).assert_ok_json(), answer, "{request}");
    }
}

#[test]
fn a_long_solution_is_returned_whole() {
    let grid = Terrain::winding(184).mark_corners(1).to_map();
    let server = Process::start("");
    let answer = server
        .post("/box-delivery", &json!({"grid": grid, "include_moves": true}))
        .assert_ok_json();
    let moves = answer["moves"].as_str().unwrap();
    assert!(moves.len() > 65_535);
    assert_eq!(answer["steps"], moves.len());
    assert_eq!(BoxRules::play(&grid, BoxRules::start(&grid), moves).1, Verdict::Solved);
    let replay = server
        .post("/box-delivery/replay", &json!({"grid": grid, "moves": moves}))
        .assert_ok_json();
    assert_eq!((&replay["outcome"], &replay["steps"]), (&json!("solved"), &answer["steps"]));
}

#[test]
fn the_largest_grids_are_solved() {
    let server = Process::start("--timeout-ms 60000");
    let terrain = Terrain::noise(4096, 4096, 0.0, &mut Rng::with_seed(0)).mark_corners(1);
    assert_eq!(
        server.post("/box-delivery", &json!({"grid": terrain.to_map()})).assert_ok_json(),
        build_solved(4096)
    );
    assert_eq!(
        server.post("/two-coins", &json!({"grid": terrain.to_board()})).assert_ok_json(),
        build_solved(1)
    );
}

#[test]
fn plain_text_responses_are_the_judges_numbers() {
    let server = Process::start("");
    for (target, input, output) in [
        ("POST /box-delivery", "1 4\n2113\n", "1\n"),
        ("POST /box-delivery", "1 4\n2003\n", "-2\n"),
        ("POST /two-coins", "2 2\no.\n.o\n", "1\n"),
        ("POST /two-coins?max_steps=0", "2 2\no.\n.o\n", "-1\n"),
    ] {
        let response = server.send(target, &["Accept: text/plain"], input);
        assert_eq!((response.status, response.text.as_str()), (200, output));
        assert!(response.headers["content-type"].starts_with("text/plain"));
    }
}

#[test]
fn accept_is_read_by_its_preferences_and_json_wins_a_tie() {
    let server = Process::start("");
    for (accept, is_text) in [
        ("Text/Plain; charset=utf-8", true),
        ("text/*", true),
        ("application/json;q=0.5, text/plain", true),
        ("text/plain, */*; q=0.01", true),
        ("application/json;q=0, */*", true),
        ("text/plain, application/json", false),
        ("application/json, text/plain, */*", false),
        ("text/plain;q=0.9, */*", false),
        ("text/*, text/plain;q=0", false),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", false),
        ("image/png", false),
    ] {
        let response = server.send("POST /box-delivery", &[&format!("Accept: {accept}")], "2113\n");
        assert_eq!(response.text == "1\n", is_text, "{accept} got {}", response.text);
    }
}

#[test]
fn each_option_works_as_a_field_in_a_batch_and_in_the_query() {
    let server = Process::start("");
    let request = json!({"grid": ["O.", "#o"], "include_moves": true, "include_solution_count": true, "include_grid": true});
    let expected = json!({"status": "solved", "steps": 1, "moves": "U", "solution_count": 4, "grid": ["o.", "#o"]});
    assert_eq!(server.post("/two-coins", &request).assert_ok_json(), expected);
    let batch = server
        .post("/two-coins/batch", &json!({"puzzles": [request, {"grid": ["oo"]}]}))
        .assert_ok_json();
    assert_eq!(batch, json!({"results": [{"solution": expected}, {"solution": build_solved(1)}]}));
    let target = "POST /two-coins?include_moves=True&include_solution_count=true&include_grid=true";
    assert_eq!(server.send(target, &[], "2;2\nO;.\n#;o\n").assert_ok_json(), expected);

    let none = server.send(&format!("{target}&max_steps=0"), &[], "oo\n").assert_ok_json();
    assert_eq!(none, json!({"status": "limit_reached", "steps": null, "grid": ["oo"]}));
}

#[test]
fn a_count_saturates_and_a_large_grid_is_returned_whole() {
    let grid = Terrain::noise(500, 500, 0.1, &mut Rng::with_seed(0)).mark_corners(4).to_map();
    let request = json!({"grid": grid, "include_solution_count": true, "include_grid": true});
    let response = Process::start("").post("/box-delivery", &request).assert_ok_json();
    assert_eq!((&response["solution_count"], &response["grid"]), (&json!(i32::MAX), &json!(grid)));
}

#[test]
fn a_count_past_its_limit_fails_only_its_own_entry() {
    let server = Process::start("");
    let too_tied =
        json!({"grid": generate_shaft(80), "max_steps": i32::MAX, "include_solution_count": true});
    server.post("/two-coins", &too_tied).assert_problem(413, "too_large", "pairs");
    let response = server
        .post("/two-coins/batch", &json!({"puzzles": [too_tied, {"grid": ["oo"]}]}))
        .assert_ok_json();
    assert_eq!(response["results"][0]["error"]["code"], "too_large");
    assert_eq!(response["results"][1]["solution"], build_solved(1));
}

#[test]
fn replay_reports_positions_and_hints() {
    let server = Process::start("");
    let replay = |moves| {
        let request = json!({
            "grid": ["2111", "0030"], "moves": moves, "include_hint": true, "include_positions": true,
        });
        server.post("/box-delivery/replay", &request).assert_ok_json()
    };
    let (start, lying) = (build_cells(&[(0, 0)]), build_cells(&[(0, 1), (0, 2), (0, 3)]));
    let hint = json!({"status": "solved", "steps": 1, "moves": "D"});
    assert_eq!(
        replay("r"),
        json!({"outcome": "in_progress", "steps": 1, "cells": lying, "positions": [start, lying], "hint": hint})
    );
    let fallen = build_cells(&[(-3, 0), (-2, 0), (-1, 0)]);
    assert_eq!(
        replay("UD"),
        json!({"outcome": "fell", "steps": 1, "cells": fallen, "positions": [start, fallen]})
    );
    assert_eq!(replay("")["hint"]["moves"], "RD");
    let won = replay(" R,\r\n\td\u{a0}LL");
    assert_eq!(
        (&won["outcome"], &won["steps"], won.get("hint")),
        (&json!("solved"), &json!(2), None)
    );
}

#[test]
fn replayed_coins_keep_their_order_and_have_no_limit() {
    let server = Process::start("");
    let replay = |grid: Value, moves: &str| {
        let request = json!({"grid": grid, "moves": moves, "include_hint": true});
        server.post("/two-coins/replay", &request).assert_ok_json()
    };
    assert_eq!(replay(build_corridor(30), "R")["hint"]["steps"], 29);
    assert_eq!(
        replay(build_corridor(30), &"R".repeat(40)),
        json!({"outcome": "solved", "steps": 30, "cells": build_cells(&[(1, 31), (1, 32)])})
    );
    assert_eq!(replay(build_corridor(30), "L")["hint"], build_unsolved("unsolvable"));
    assert_eq!(replay(json!(["oo"]), "U")["outcome"], "fell");
    let crossed = replay(json!([".o", "o#", "..", ".."]), "DD");
    assert_eq!(crossed["cells"], build_cells(&[(0, 1), (3, 0)]));
}

#[test]
fn a_batch_keeps_its_order() {
    let rng = &mut Rng::with_seed(0);
    let terrain = |_| Terrain::noise(7, 9, 0.3, rng).scatter(b"23", rng);
    let terrains: Vec<_> = (0..300).map(terrain).collect();
    let server = Process::start("");
    let check = |path, grids: Vec<Vec<String>>, fewest: fn(&[String]) -> Option<u32>| {
        let puzzles: Value =
            grids.iter().map(|grid| json!({"grid": grid, "max_steps": 999})).collect();
        let expected = |grid: &Vec<_>| json!({"solution": fewest(grid).map_or(build_unsolved("unsolvable"), build_solved)});
        let results: Value = grids.iter().map(expected).collect();
        assert_eq!(
            server.post(path, &json!({"puzzles": puzzles})).assert_ok_json(),
            json!({"results": results})
        );
    };
    check("/box-delivery/batch", terrains.iter().map(Terrain::to_map).collect(), |grid| {
        BoxRules::find_min_steps(grid, BoxRules::start(grid))
    });
    check("/two-coins/batch", terrains.iter().map(Terrain::to_board).collect(), |grid| {
        CoinRules::find_min_steps(grid, CoinRules::start(grid))
    });
    check("/two-coins/batch", Vec::new(), |_| None);
}

#[test]
fn a_bad_grid_fails_only_its_own_entry() {
    let puzzles = json!([{"grid": ["21x3", "1111"]}, {"grid": ["211111113"]}, {"grid": "2113"}]);
    let response =
        Process::start("--max-cells 8").post("/box-delivery/batch", &json!({"puzzles": puzzles}));
    let results = &response.assert_ok_json()["results"];
    assert_eq!(
        (&results[0]["error"]["code"], &results[0]["error"]["column"]),
        (&json!("invalid_grid"), &json!(2))
    );
    assert_eq!(results[1]["error"]["code"], "too_large");
    assert_eq!(results[2], json!({"solution": build_solved(1)}));
}
