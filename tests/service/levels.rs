//! Grade, positions and reachable: their responses and errors. The library's tests compare the answers
//! with the reference at length.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::grids::Terrain;
use crate::support::reference::{BoxRules, CoinRules, Rules, Verdict};
use crate::support::server::Process;

#[test]
fn each_verdict_comes_with_its_own_fields() {
    let attempts = ["r, d", "RLRD", "RLRLRD", "RDU", "R", "", "RU", "Rx"];
    let request = json!({"grid": "2111\n0030", "attempts": attempts, "max_steps": 4});
    let mut response = Process::start("").post("/box-delivery/grade", &request).assert_ok_json();
    let detail = response["results"][7].as_object_mut().unwrap().remove("detail").unwrap();
    assert!(detail.as_str().unwrap().starts_with("'Rx' is not a move (at index 1)"), "{detail}");
    let results = json!([
        {"verdict": "shortest", "steps": 2, "steps_left": 0},
        {"verdict": "longer", "steps": 4, "steps_left": 0, "first_mistake": 1, "better_move": "D"},
        {"verdict": "over_limit", "steps": 6, "steps_left": 0, "first_mistake": 1, "better_move": "D"},
        {"verdict": "extra_moves", "steps": 2, "steps_left": 0},
        {"verdict": "unfinished", "steps": 1, "steps_left": 1},
        {"verdict": "unfinished", "steps": 0, "steps_left": 2},
        {"verdict": "fell", "steps": 2, "steps_left": null, "first_mistake": 1, "better_move": "D"},
        {"verdict": "invalid", "steps": 0, "steps_left": 2},
    ]);
    assert_eq!(response, json!({"fewest_steps": 2, "results": results}));
}

#[test]
fn a_grade_has_no_default_limit_and_a_limit_affects_only_the_verdict() {
    let server = Process::start("");
    let grid = ["#############", "#oo..........", "#############"];
    for (max_steps, verdict) in
        [(None, "shortest"), (Some(10), "over_limit"), (Some(11), "shortest")]
    {
        let request = json!({"grid": grid, "attempts": ["R".repeat(11)], "max_steps": max_steps});
        let result = json!({"verdict": verdict, "steps": 11, "steps_left": 0});
        let expected = json!({"fewest_steps": 11, "results": [result]});
        assert_eq!(server.post("/two-coins/grade", &request).assert_ok_json(), expected);
    }
}

#[test]
fn an_unsolvable_level_has_no_mistakes() {
    let request = json!({"grid": ["2003"], "attempts": ["R"]});
    let result = json!({"verdict": "fell", "steps": 1, "steps_left": null});
    let expected = json!({"fewest_steps": null, "results": [result]});
    assert_eq!(Process::start("").post("/box-delivery/grade", &request).assert_ok_json(), expected);
}

fn check_positions<R: Rules>(response: &Value, grid: &[&str]) {
    let grid: Vec<_> = grid.iter().map(ToString::to_string).collect();
    let (entries, states) =
        (response["positions"].as_array().unwrap(), R::find_reachable_states(&grid));
    let cells = |state| -> Value {
        R::cells(state).iter().map(|(row, column)| json!({"row": row, "column": column})).collect()
    };
    let index = |state| entries.iter().position(|entry| entry["cells"] == cells(state)).unwrap();
    assert_eq!((entries.len(), index(R::start(&grid))), (states.len(), 0));
    for state in states {
        let mut next = json!({});
        for (name, letter) in ["up", "down", "left", "right"].into_iter().zip("UDLR".chars()) {
            let to = R::step(&grid, state, letter);
            if R::get_verdict(&grid, state) == Verdict::InProgress
                && R::get_verdict(&grid, to) != Verdict::Fell
            {
                next[name] = index(to).into();
            }
        }
        let steps_left = R::find_min_steps(&grid, state);
        let expected = json!({"cells": cells(state), "steps_left": steps_left, "next": next});
        assert_eq!(entries[index(state)], expected);
    }
}

#[test]
fn positions_are_the_references_graph() {
    let server = Process::start("");
    let (map, board) = (["21110", "10111", "11131", "11110"], ["#..#", "#oo.", "#.##"]);
    let list = |path, grid: &[&str]| server.post(path, &json!({"grid": grid})).assert_ok_json();
    check_positions::<BoxRules>(&list("/box-delivery/positions", &map), &map);
    check_positions::<CoinRules>(&list("/two-coins/positions", &board), &board);
}

#[test]
fn too_many_positions_are_refused_and_so_are_those_that_may_not_fit_in_memory() {
    let open = |side| json!({"grid": Terrain::noise(side, side, 0.0, &mut Rng::with_seed(0)).mark_corners(1).to_map()});
    let (server, path) =
        (Process::start("--memory-mib 128 --timeout-ms 600000"), "/box-delivery/positions");
    assert!(
        server.post(path, &open(183)).assert_ok_json()["positions"].as_array().unwrap().len()
            > 99_000
    );
    server.post(path, &open(184)).assert_problem(413, "too_large", "100000 positions");

    let server = Process::start("--memory-mib 80");
    server.post(path, &open(50)).assert_ok_json();
    server.post(path, &open(183)).assert_problem(413, "too_large", "80 MiB");
}

#[test]
fn a_bad_request_fails_whole() {
    let server = Process::start("--max-cells 8");
    for (path, mut request) in
        [("/box-delivery/grade", json!({"attempts": []})), ("/box-delivery/positions", json!({}))]
    {
        let mut post = |grid| {
            request["grid"] = json!([grid]);
            server.post(path, &request)
        };
        post("2113").assert_ok_json();
        post("2111").assert_problem(422, "invalid_grid", "goal");
        post("211111113").assert_problem(413, "too_large", "8 cells");
        server.send(&format!("POST {path}"), &[], "2113\n").assert_problem(
            400,
            "malformed_request",
            "JSON",
        );
    }
    let request = json!({"grid": ["2113"], "attempts": "RD"});
    server.post("/box-delivery/grade", &request).assert_problem(
        400,
        "malformed_request",
        "in `attempts`",
    );
}

#[test]
fn moves_are_letters_or_words_in_a_string_or_an_array() {
    let (server, grid) = (Process::start(""), ["2111", "0030"]);
    for moves in [
        json!("right down"),
        json!("Right,DOWN"),
        json!("\tr\u{a0}Down,\r\n"),
        json!(["R", "D"]),
        json!(["right", "", "d"]),
        json!(["r, down"]),
    ] {
        let grades =
            server.post("/box-delivery/grade", &json!({"grid": grid, "attempts": [moves]}));
        assert_eq!(grades.assert_ok_json()["results"][0]["verdict"], "shortest", "{moves}");
        let replay = server.post("/box-delivery/replay", &json!({"grid": grid, "moves": moves}));
        assert_eq!(replay.assert_ok_json()["outcome"], "solved", "{moves}");
    }
}

#[test]
fn an_invalid_attempt_of_any_json_type_fails_only_itself() {
    let server = Process::start("");
    let deeply_nested = format!("{}{}", "[".repeat(1000), "]".repeat(1000));
    for (attempt, cause) in [
        ("null", "null"),
        ("7", "a number"),
        ("-1.5", "a number"),
        ("true", "a boolean"),
        (r#"{"moves": "RD"}"#, "an object"),
        (r#"["R", 2, "D"]"#, "a number"),
        (r#"[["R"], "D"]"#, "a nested array"),
        (&deeply_nested, "a nested array"),
        (r#""right then down""#, "'then' is not a move (at index 6)"),
        (r#""rightdown""#, "'rightdown'"),
        (r#"["R", "ups"]"#, "'ups'"),
        (r#""R → D""#, "'→'"),
        (r#""R1D""#, "'R1D'"),
        (r#""dws""#, "'dws'"),
    ] {
        let body = format!(r#"{{"grid": ["2111", "0030"], "attempts": ["R", {attempt}, "RD"]}}"#);
        let response = server.send("POST /box-delivery/grade", &[], body).assert_ok_json();
        let results = response["results"].as_array().unwrap();
        let verdicts: Vec<_> = results.iter().map(|result| &result["verdict"]).collect();
        assert_eq!(verdicts, ["unfinished", "invalid", "shortest"], "{attempt}");
        assert_eq!((&results[1]["steps"], &results[1]["steps_left"]), (&json!(0), &json!(2)));
        assert!(results[1]["detail"].as_str().unwrap().contains(cause), "{response}");
    }
}

fn check_reachable<R: Rules>(server: &Process, path: &str, grid: &[String]) {
    let mut expected = vec![vec!['0'; grid[0].len()]; grid.len()];
    for (row, column) in R::find_reachable_states(grid).into_iter().flat_map(R::cells) {
        let row = usize::try_from(row).ok().and_then(|row| expected.get_mut(row));
        if let Some(cell) = row.and_then(|row| row.get_mut(usize::try_from(column).ok()?)) {
            *cell = '1';
        }
    }
    let expected: Vec<String> = expected.into_iter().map(String::from_iter).collect();
    let response = server.post(path, &json!({"grid": grid})).assert_ok_json();
    assert_eq!(response, json!({"reachable": expected}), "{grid:#?}");
}

#[test]
fn reachable_cells_are_those_of_the_references_positions() {
    let (server, rng) = (Process::start(""), &mut Rng::with_seed(0));
    for _ in 0..300 {
        let terrain = Terrain::noise(rng.usize(2..14), rng.usize(2..14), rng.f64() / 2.0, rng);
        let terrain = terrain.scatter(b"23", rng);
        check_reachable::<BoxRules>(&server, "/box-delivery/reachable", &terrain.to_map());
        check_reachable::<CoinRules>(&server, "/two-coins/reachable", &terrain.to_board());
    }
}

#[test]
fn reachable_cells_are_found_up_to_the_stated_sizes() {
    let server = Process::start("--timeout-ms 600000");
    let build_terrain =
        |rows, columns| Terrain::noise(rows, columns, 0.1, &mut Rng::with_seed(0)).mark_corners(4);
    let post = |path, grid: Vec<String>| server.post(path, &json!({"grid": grid}));
    post("/box-delivery/reachable", build_terrain(1024, 1024).to_map()).assert_ok_json();
    post("/box-delivery/reachable", build_terrain(1024, 1025).to_map()).assert_problem(
        413,
        "too_large",
        "1048576",
    );
    post("/two-coins/reachable", build_terrain(62, 62).add_border_walls().to_board())
        .assert_ok_json();
    post("/two-coins/reachable", build_terrain(64, 65).to_board()).assert_problem(
        413,
        "too_large",
        "4096",
    );
}
