//! One operation's output, as it is, is another's input.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::server::{Process, build_command, run};

fn add_field(level: &Value, name: &str, value: Value) -> Value {
    let mut request = level.clone();
    request[name] = value;
    request
}

fn check_level(server: &Process, puzzle: &str, level: &Value) {
    let post = |operation: &str, request: &Value| {
        server.post(&format!("/{puzzle}{operation}"), request).assert_ok_json()
    };
    let (steps, bare_grid) = (&level["steps"], json!({"grid": level["grid"]}));
    let solution = json!({"status": "solved", "steps": steps});
    assert_eq!(post("", level), solution);
    assert_eq!(post("/batch", &json!({"puzzles": [level]}))["results"][0]["solution"], solution);
    let replay = post("/replay", level);
    assert_eq!((&replay["outcome"], &replay["steps"]), (&json!("solved"), steps));
    let grades = post("/grade", &add_field(level, "attempts", json!([level["moves"]])));
    assert_eq!(
        grades["results"],
        json!([{"verdict": "shortest", "steps": steps, "steps_left": 0}])
    );
    assert_eq!(&post("/positions", level)["positions"][0]["steps_left"], steps);
    assert_eq!(post("/reachable", level), post("/reachable", &bare_grid));

    let limited = add_field(level, "max_steps", (steps.as_u64().unwrap() - 1).into());
    assert_eq!(post("", &limited)["status"], "limit_reached");
    assert_eq!(post("", &add_field(level, "max_steps", Value::Null)), solution);
}

#[test]
fn every_operation_accepts_a_generated_level() {
    let (server, mut rng) = (Process::start("--timeout-ms 600000"), Rng::with_seed(0));
    for puzzle in ["box-delivery", "two-coins"] {
        // The lengths are on both sides of the judge's limit for the coins.
        for steps in 4..16 {
            let (rows, columns, seed) = (rng.u8(9..13), rng.u8(9..13), rng.i32(0..));
            let request = json!({"rows": rows, "columns": columns, "steps": steps, "seed": seed});
            let level = server.post(&format!("/{puzzle}/generate"), &request).assert_ok_json();
            check_level(&server, puzzle, &level);
        }
    }
}

#[test]
fn the_generate_command_can_be_piped_to_the_solve_command() {
    let (reader, writer) = std::io::pipe().unwrap();
    run(build_command("generate two-coins --rows 10 --columns 10 --steps 12 --seed 1 --json")
        .stdout(writer));
    let result = run(build_command("solve two-coins").stdin(reader));
    assert_eq!(result, (Some(0), "12\n".into(), String::new()));
}

#[test]
fn the_fields_of_an_edited_level_are_ignored() {
    let level = json!({"grid": ["2113"], "steps": null, "moves": ["up"], "seed": 1});
    assert_eq!(Process::start("").post("/box-delivery", &level).assert_ok_json()["steps"], 1);
}

#[test]
fn a_field_of_a_level_is_an_error_without_the_others() {
    let server = Process::start("");
    for (path, request, field) in [
        ("", json!({"grid": ["oo"], "steps": 20}), "steps"),
        ("", json!({"grid": ["oo"], "moves": "L"}), "moves"),
        ("", json!({"grid": ["oo"], "seed": 1}), "seed"),
        ("", json!({"grid": ["oo"], "steps": 1, "moves": "L"}), "steps"),
        ("/batch", json!({"puzzles": [{"grid": ["oo"], "steps": 20}]}), "steps"),
        ("/replay", json!({"grid": ["oo"], "moves": "L", "steps": 1}), "steps"),
        ("/grade", json!({"grid": ["oo"], "attempts": [], "moves": "L"}), "moves"),
    ] {
        let response = server.post(&format!("/two-coins{path}"), &request);
        response.assert_problem(400, "malformed_request", &format!("unknown field `{field}`"));
    }
}
