//! Generate and pack: their responses and errors, and the `pack` command. The library's tests check
//! every guarantee against the reference.

use serde_json::{Value, json};

use crate::support::client::wait_until;
use crate::support::reference::{BoxRules, CoinRules, Rules, Verdict};
use crate::support::server::{Process, build_command, run};

fn check_level<R: Rules>(level: &Value, size: (usize, usize)) {
    let grid: Vec<String> = serde_json::from_value(level["grid"].clone()).unwrap();
    let (start, moves) = (R::start(&grid), level["moves"].as_str().unwrap());
    assert_eq!((grid.len(), grid[0].len()), size);
    assert_eq!(level["steps"], json!(R::find_min_steps(&grid, start)));
    assert_eq!(level["steps"], moves.len());
    assert_eq!(R::play(&grid, start, moves).1, Verdict::Solved);
    assert_eq!(R::count_solutions(&grid, start), 1);
}

#[test]
fn a_level_has_the_requested_size_and_length() {
    let server = Process::start("--timeout-ms 600000");
    let request = json!({"rows": 8, "columns": 9, "steps": 7, "seed": i32::MAX});
    let [map, board] = ["/box-delivery/generate", "/two-coins/generate"]
        .map(|path| server.post(path, &request).assert_ok_json());
    check_level::<BoxRules>(&map, (8, 9));
    check_level::<CoinRules>(&board, (8, 9));
    assert_eq!(json!([map["steps"], board["steps"], map["seed"]]), json!([7, 7, i32::MAX]));

    let longest =
        server.post("/box-delivery/generate", &json!({"rows": 4, "columns": 5})).assert_ok_json();
    check_level::<BoxRules>(&longest, (4, 5));
}

#[test]
fn a_drawn_seed_is_returned_and_gives_the_level_again() {
    let server = Process::start("--timeout-ms 600000");
    let generate = |seed: &Value| {
        let request = json!({"rows": 10, "columns": 10, "steps": 9, "seed": seed});
        server.post("/box-delivery/generate", &request).assert_ok_json()
    };
    let [first, second] = [(); 2].map(|()| generate(&Value::Null));
    assert_ne!(first["grid"], second["grid"]);
    assert_eq!(generate(&first["seed"]), first);
}

#[test]
fn a_level_that_is_not_found_is_reported_with_the_nearest_length() {
    let server = Process::start("--timeout-ms 600000");
    let post = |request| server.post("/box-delivery/generate", &request);
    let problem = post(json!({"rows": 4, "columns": 5, "steps": 500})).assert_problem(
        422,
        "no_level_found",
        "fewer steps",
    );
    post(json!({"rows": 4, "columns": 5, "steps": problem["nearest_steps"].as_u64().unwrap()}))
        .assert_ok_json();
    let problem = post(json!({"rows": 1, "columns": 1})).assert_problem(
        422,
        "no_level_found",
        "a larger grid",
    );
    assert_eq!(problem.get("nearest_steps"), None);
}

fn build_pack_request() -> Value {
    json!({"rows": 8, "columns": 9, "min_steps": 6, "max_steps": 9, "count": 30, "seed": 5})
}

#[test]
fn a_number_out_of_range_is_told_the_range_of_its_field() {
    let server = Process::start("--timeout-ms 600000");
    let level_request = json!({"rows": 64, "columns": 64, "steps": 3.0, "seed": 0});
    server.post("/box-delivery/generate", &level_request).assert_ok_json();
    let (malformed, too_large) = ((400, "malformed_request"), (413, "too_large"));
    for (field, min, max, over_max) in [
        ("rows", 1, 64, too_large),
        ("columns", 1, 64, too_large),
        ("count", 1, 200, too_large),
        ("steps", 1, i32::MAX, malformed),
        ("min_steps", 1, i32::MAX, malformed),
        ("max_steps", 1, i32::MAX, malformed),
        ("seed", 0, i32::MAX, malformed),
    ] {
        let cause = format!("`{field}`: expected an integer from {min} to {max}");
        for (value, (status, code)) in [
            (json!(-1), malformed),
            (json!(min - 1), malformed),
            (json!(1.5), malformed),
            (json!(i64::from(max) + 1), over_max),
            (json!(1e30), over_max),
        ] {
            for (operation, mut request) in
                [("generate", level_request.clone()), ("pack", build_pack_request())]
            {
                let Some(entry) = request.get_mut(field) else { continue };
                entry.clone_from(&value);
                server
                    .post(&format!("/two-coins/{operation}"), &request)
                    .assert_problem(status, code, &cause);
            }
        }
    }
}

#[test]
fn a_malformed_request_is_rejected() {
    let server = Process::start("");
    let reversed = json!({"rows": 5, "columns": 5, "min_steps": 4, "max_steps": 3, "count": 1});
    for (operation, request, cause) in [
        ("generate", json!({"rows": 5}), "`columns`"),
        ("generate", json!({"rows": 5, "columns": 5, "grid": ["23"]}), "unknown field `grid`"),
        ("pack", json!({"rows": 5, "columns": 5}), "`min_steps`"),
        ("pack", reversed, "min_steps must not be more than max_steps"),
    ] {
        server.post(&format!("/box-delivery/{operation}"), &request).assert_problem(
            400,
            "malformed_request",
            cause,
        );
    }
}

#[test]
fn a_packs_seeds_give_the_pack_and_each_level_again() {
    let server = Process::start("--timeout-ms 600000");
    let mut request = build_pack_request();
    request["seed"] = Value::Null;
    let pack = server.post("/two-coins/pack", &request).assert_ok_json();
    request["seed"] = pack["seed"].clone();
    assert_eq!(server.post("/two-coins/pack", &request).assert_ok_json(), pack);

    let levels = pack["levels"].as_array().unwrap();
    assert_eq!(levels.len(), 30);
    for level in levels {
        check_level::<CoinRules>(level, (8, 9));
        let request =
            json!({"rows": 8, "columns": 9, "steps": level["steps"], "seed": level["seed"]});
        assert_eq!(&server.post("/two-coins/generate", &request).assert_ok_json(), level);
    }
}

#[test]
fn the_command_prints_the_apis_pack_on_any_number_of_threads() {
    let server = Process::start("--timeout-ms 600000");
    for puzzle in ["box-delivery", "two-coins"] {
        let pack = server.post(&format!("/{puzzle}/pack"), &build_pack_request()).assert_ok_json();
        let arguments = format!(
            "pack {puzzle} --rows 8 --columns 9 --min-steps 6 --max-steps 9 --count 30 --seed 5"
        );
        for thread_count in ["1", "5"] {
            let mut command = build_command(&arguments);
            let (status, output, errors) =
                run(command.env("RAYON_NUM_THREADS", thread_count).env("PORT", "abc"));
            let levels: Value = output.lines().map(|line| line.parse::<Value>().unwrap()).collect();
            assert_eq!((status, &levels, &*errors), (Some(0), &pack["levels"], ""));
        }
    }
}

/// Every one-move solution is a rotation of every other.
#[test]
fn a_pack_that_runs_out_names_the_length_and_the_count() {
    let cause = "length 1 with distinct solutions ran out: found 1 of 2";
    let request = json!({"rows": 4, "columns": 4, "min_steps": 1, "max_steps": 1, "count": 2});
    let server = Process::start("--timeout-ms 600000");
    server.post("/box-delivery/pack", &request).assert_problem(422, "no_level_found", cause);

    let arguments = "pack box-delivery --rows 4 --columns 4 --min-steps 1 --max-steps 1 --count 2";
    let (status, output, errors) = run(&mut build_command(arguments));
    assert_eq!((status, output.lines().count()), (Some(1), 1));
    assert!(errors.contains(cause), "{errors}");
}

#[test]
fn a_closed_pipe_ends_a_pack_of_a_million() {
    let (_, closed_pipe) = std::io::pipe().unwrap();
    let arguments =
        "pack box-delivery --rows 20 --columns 20 --min-steps 30 --max-steps 40 --count 1000000";
    let result = run(build_command(arguments).stdout(closed_pipe));
    assert_eq!(result, (Some(0), String::new(), String::new()));
}

/// It would take minutes.
fn build_slow_pack_request() -> Value {
    json!({"rows": 64, "columns": 64, "min_steps": 1200, "max_steps": 1300, "count": 200, "seed": 0})
}

#[test]
fn a_disconnect_stops_a_pack() {
    let server = Process::start("--timeout-ms 600000");
    let mut connection = server.connect();
    connection.send(
        "POST /box-delivery/pack",
        &[],
        build_slow_pack_request().to_string().as_bytes(),
    );
    wait_until(|| server.get_metric("jobs_running") == 1);
    drop(connection);
    wait_until(|| server.get_metric("jobs_running") == 0);
}

#[test]
fn a_pack_that_times_out_is_referred_to_the_command() {
    let response =
        Process::start("--timeout-ms 200").post("/box-delivery/pack", &build_slow_pack_request());
    response.assert_problem(504, "deadline_exceeded", "`gridstep pack`");
}
