//! Bad input gets a problem document that names the cause.

use serde_json::{Value, json};

use crate::support::client::gzip;
use crate::support::server::Process;

const BOX: &str = "POST /box-delivery";
const COINS: &str = "POST /two-coins";

#[test]
fn bad_grids_name_the_cause_and_the_location() {
    let server = Process::start("");
    let rows = |grid: Value| json!({"grid": grid}).to_string();
    for (target, body, cause, location) in [
        (BOX, rows(json!([])), "no rows", json!([null, null])),
        (BOX, String::new(), "no rows", json!([null, null])),
        (BOX, "\n \n".into(), "no rows", json!([null, null])),
        (BOX, rows(json!(["2113", ""])), "empty", json!([1, null])),
        (BOX, rows(json!([[], []])), "empty", json!([0, null])),
        (BOX, rows(json!(["2113", "111"])), "length 3", json!([1, 3])),
        (BOX, rows(json!(["2113", "11111"])), "length 5", json!([1, 4])),
        (BOX, rows(json!([" 2113"])), "space", json!([0, 0])),
        (BOX, rows(json!(["2113", "111 "])), "space", json!([1, 3])),
        (BOX, rows(json!(["2113", "1141"])), "'4'", json!([1, 2])),
        (BOX, rows(json!(["2113", "11é1"])), "'é'", json!([1, 2])),
        (BOX, rows(json!(["2113", "1,1,é,1"])), "'é'", json!([1, 2])),
        (BOX, rows(json!(["21\u{a0}3"])), "space", json!([0, 2])),
        (BOX, rows(json!([[2, 11, 3]])), "'11'", json!([0, 1])),
        (BOX, rows(json!([[2, -1, 3]])), "'-1'", json!([0, 1])),
        (BOX, rows(json!([[2, 1.5, 3]])), "'1.5'", json!([0, 1])),
        (BOX, rows(json!([["2", "", "3"]])), "''", json!([0, 1])),
        (BOX, rows(json!([["2", ",", "3"]])), "','", json!([0, 1])),
        (BOX, rows(json!([["2", "1".repeat(9999)]])), "…", json!([0, 1])),
        (BOX, rows(json!(["1113"])), "one start", json!([null, null])),
        (BOX, rows(json!(["2113", "1121"])), "one start", json!([1, 2])),
        (BOX, rows(json!(["2111"])), "goal", json!([null, null])),
        (BOX, rows(json!([",2,1,3"])), "empty", json!([0, 0])),
        (BOX, rows(json!(["2;1;3;"])), "empty", json!([0, 3])),
        (BOX, "2\t1\t3\t\n1\t1\t1\t1\n".into(), "empty", json!([0, 3])),
        (BOX, "\t2\t1\t3\n1\t1\t1\t1\n".into(), "empty", json!([0, 0])),
        (BOX, "2,1,,3\n".into(), "empty", json!([0, 2])),
        (BOX, "2\t1\t3\n\t\t\n1\t1\t1\n".into(), "empty", json!([1, 0])),
        (BOX, "2 1  1 3\n".into(), "may be empty", json!([0, 2])),
        (BOX, "2 4\n2113\n".into(), "1×4", json!([null, null])),
        (BOX, "2 1\n1 3\n".into(), "header", json!([null, null])),
        (BOX, "-1 99999999999999999999999\n2113\n".into(), "'-1'", json!([0, 0])),
        (BOX, "2113\n 1111\n".into(), "indented", json!([1, null])),
        (BOX, "21110030".into(), "--data-binary", json!([null, null])),
        (COINS, "#o #\n#o.#\n".into(), "a space is not a cell", json!([0, 2])),
        (COINS, "# o o#\n".into(), "a space is not a cell", json!([0, 2])),
        (COINS, "o\t\n\to\n".into(), "indented", json!([1, null])),
        (COINS, rows(json!(["o.."])), "has 1", json!([null, null])),
        (COINS, rows(json!(["o.o", ".O."])), "two coins", json!([1, 1])),
        (COINS, rows(json!(["o0o"])), "'0'", json!([0, 1])),
    ] {
        let problem = server.send(target, &[], &body).assert_problem(422, "invalid_grid", cause);
        assert_eq!(json!([problem["row"], problem["column"]]), location, "{body:?}");
    }
}

#[test]
fn malformed_requests_name_the_cause() {
    let server = Process::start("");
    let long = "\u{7f}".repeat(100_000);
    for (path, body, cause) in [
        ("", r#"{"grid": ["oo"]"#, "line 1"),
        ("", r#"{"grid": ["oo"]} x"#, "trailing"),
        ("", "{}", "`grid`"),
        ("", r#"{"grid": null}"#, "`grid`"),
        ("", r#"{"grid": [11]}"#, "a row"),
        ("", r#"{"grid": ["x", [null]]}"#, "a cell"),
        ("", r#"{"grid": ["oo"], "grid": ["oo"]}"#, "duplicate"),
        ("", r#"{"grid": ["x"], "maxSteps": 1}"#, "`maxSteps`"),
        ("", r#"{"grid": ["oo"], "max_steps": -1}"#, "max_steps"),
        ("", r#"{"grid": ["oo"], "max_steps": 1.5}"#, "max_steps"),
        ("", r#"{"grid": ["oo"], "max_steps": "1"}"#, "max_steps"),
        ("", r#"{"grid": ["oo"], "max_steps": 2147483648}"#, "2147483647"),
        ("", r#"{"grid": ["oo"], "include_moves": 1}"#, "`include_moves`: invalid type"),
        ("", &json!({"grid": ["oo"], "max_steps": long}).to_string(), "max_steps"),
        ("", &json!({&long: 1}).to_string(), "unknown field"),
        ("?max_steps=1", r#"{"grid": ["oo"]}"#, "query"),
        ("?steps=1", "oo\n", "`steps`"),
        ("?max_steps=", "oo\n", "max_steps"),
        ("?max_steps=1&max_steps=2", "oo\n", "duplicate field `max_steps`"),
        ("?include_moves=yes", "oo\n", "expected a boolean"),
        ("?grid=oo", "oo\n", "goes in the body"),
        ("/replay", "oo\n", "JSON"),
        ("/replay", r#"{"grid": ["oo"], "moves": ["L", 5]}"#, "in `moves`"),
        (
            "/batch",
            r#"{"puzzles": [{"grid": ["oo"]}, {"grid": ["oo", 7]}]}"#,
            "`puzzles[1].grid[1]`",
        ),
        ("/replay", r#"{"grid": ["oo"]}"#, "`moves`"),
        ("/batch", r#"{"puzzles": [{"grid": ["oo"]}, {"grid": ["oo"], "x": 1}]}"#, "`x`"),
        ("/batch", r#"{"puzzles": [[["oo"], 1, true]]}"#, "an object"),
        ("/batch", &json!({"puzzles": long}).to_string(), "`puzzles`"),
        ("/batch", &json!({"puzzles": [long]}).to_string(), "an object"),
    ] {
        server.send(&format!("{COINS}{path}"), &[], body).assert_problem(
            400,
            "malformed_request",
            cause,
        );
    }
}

#[test]
fn a_json_error_names_its_entry_and_has_no_backslashes() {
    let mut puzzles = vec![json!({"grid": ["oo"]}); 5001];
    puzzles[5000]["max_steps"] = "10".into();
    let response = Process::start("").post("/two-coins/batch", &json!({"puzzles": puzzles}));
    response.assert_problem(400, "malformed_request", "`puzzles[5000].max_steps`");
    assert!(
        response.text.contains("string '10'") && !response.text.contains('\\'),
        "{}",
        response.text
    );
}

#[test]
fn a_client_error_is_named_with_advice() {
    let server = Process::start("");
    let (json, multipart) =
        ("Content-Type: application/json", "Content-Type: multipart/form-data; boundary=b");
    for (path, header, body, advice) in [
        ("", "A: b", "grid=%23oo.&max_steps=3", "this is a form; send JSON"),
        ("/replay", "A: b", "moves=L&grid=oo", r#"such as {"grid": [...], "moves""#),
        ("", "A: b", "%7B%22grid%22%3A%5B%22oo%22%5D%7D=", "this is a form"),
        (
            "",
            multipart,
            "--b\r\nContent-Disposition: form-data\r\n\r\n1 2\noo\r\n--b--\r\n",
            "multipart form",
        ),
        ("", "A: b", "'{grid:", "quoting"),
        ("", "A: b", "{grid: [#oo.]}", "quoting"),
        ("", "A: b", r#"{\"grid\": [\"oo\"]}"#, "quoting"),
        ("/batch", json, "{'puzzles': []}", "double quotes"),
        ("", json, r#""{\"grid\": [\"oo\"]}""#, "quotes"),
        ("", "A: b", "[\n\"oo\"\n]", r#"should be {"grid": [...]}"#),
        ("", json, r#"[["o", "o"]]"#, r#"should be {"grid": [...]}"#),
        ("", "A: b", r#"{"oo", ".."};"#, r#"should be {"grid": [...]}"#),
        ("", "A: b", "{{'o', 'o'}}", r#"should be {"grid": [...]}"#),
        ("/batch", json, r#"[{"grid": ["oo"]}]"#, r#"should be {"puzzles""#),
        ("", json, "null", "must be an object"),
        ("", json, "['oo']", "double quotes"),
        ("", json, r#"{grid: ["oo"]}"#, "double quotes"),
        ("", "A: b", "```\noo\n```\n", "code fence"),
        ("", "A: b", "Here it is:\n```text\n1 2\noo\n```", "code fence"),
        ("/grade", json, "```json\n{\"grid\": [\"oo\"], \"attempts\": []}\n```", "code fence"),
        ("/generate", json, "```json {\"rows\": 5, \"columns\": 5}```", "code fence"),
        ("", json, "{\"grid\": \"oo\"}\n{\"grid\": \"o.o\"}\n", "JSON Lines"),
    ] {
        let response = server.send(&format!("{COINS}{path}"), &[header], body);
        response.assert_problem(400, "malformed_request", advice);
        assert!(!response.text.contains("--data-binary"), "{body}");
    }
    for body in ["2 4 #oo. ....", "#oo. ....\r\n"] {
        server.send(COINS, &[], body).assert_problem(422, "invalid_grid", "PowerShell");
    }
    server.send(COINS, &[json], "2 4#oo.....").assert_problem(422, "invalid_grid", "--data-binary");
    server.send(BOX, &[json], "2111\n").assert_problem(422, "invalid_grid", "goal");
    server.send(COINS, &[], "input.txt").assert_problem(
        422,
        "invalid_grid",
        "'input.txt', is not a row",
    );
    server.send("POST /two-coins/", &[], "oo\n").assert_problem(404, "not_found", "trailing slash");
}

#[test]
fn advice_is_given_only_when_its_cause_is_seen() {
    let server = Process::start("");
    for (body, status, wrong_advice) in [
        ("[[2 1 1 1]\n [0 0 3 0]]\n", 422, "{"),
        ("{'grid': ['2111', '0030']}", 400, "PowerShell"),
        ("{grid: [\"2111\", \"0030\"]}", 400, "PowerShell"),
        ("-1,-1,3,-1\n2,1,1,1\n", 422, "label"),
        ("```\n2111\n0030\n```\n", 400, "label"),
    ] {
        let response = server.send(BOX, &[], body);
        assert_eq!(response.status, status, "{body}");
        assert!(!response.text[1..].contains(wrong_advice), "{}", response.text);
    }
}

#[test]
fn the_other_puzzles_grid_says_where_it_belongs() {
    let server = Process::start("");
    let problem =
        server.send(BOX, &[], "1 2\noo\n").assert_problem(422, "invalid_grid", "Two Coins");
    assert_eq!(problem["puzzle"], "two-coins");
    let problem = server.post("/two-coins", &json!({"grid": [[2, 3]]})).assert_problem(
        422,
        "invalid_grid",
        "Box Delivery",
    );
    assert_eq!(problem["puzzle"], "box-delivery");
}

#[test]
fn every_letter_is_checked_before_play() {
    let request = json!({"grid": ["oo"], "moves": "L, x"});
    Process::start("").post("/two-coins/replay", &request).assert_problem(
        422,
        "invalid_moves",
        "'x' is not a move (at index 3)",
    );
}

#[test]
fn encodings_other_than_whole_gzip_are_refused() {
    let (server, compressed) = (Process::start(""), gzip(b"oo\n"));
    server.send(COINS, &["Content-Encoding: br"], "oo\n").assert_problem(
        415,
        "unsupported_encoding",
        "gzip",
    );
    for body in [b"oo\n", &compressed[..compressed.len() - 1]] {
        server.send(COINS, &["Content-Encoding: gzip"], body).assert_problem(
            400,
            "malformed_request",
            "gzip",
        );
    }
    server.send(COINS, &[], &compressed).assert_problem(
        400,
        "malformed_request",
        "Content-Encoding",
    );
    server.send(COINS, &["Content-Encoding: identity"], "oo\n").assert_ok_json();
}

#[test]
fn the_router_answers_with_problems() {
    let server = Process::start("");
    for path in ["/nothing", "/docs/nothing.js", "/docs/%ff", "/playground/nothing.js"] {
        server.get(path).assert_problem(404, "not_found", "path");
    }
    let response = server.get("/box-delivery");
    response.assert_problem(405, "method_not_allowed", "method");
    assert_eq!(response.headers["allow"], "POST");
    server.send("POST /healthz", &[], "").assert_problem(405, "method_not_allowed", "method");
}

#[test]
fn each_limit_accepts_its_maximum_and_is_stated_past_it() {
    let server = Process::start("--max-cells 40000 --max-body-bytes 300000");
    let check = |path: &str, limit: usize, request: &dyn Fn(usize) -> Value| {
        server.post(path, &request(limit)).assert_ok_json();
        server.post(path, &request(limit + 1)).assert_problem(413, "too_large", &limit.to_string());
    };
    let row = |length: usize| format!("oo{}", ".".repeat(length - 2));
    let cells = |length| row(length).chars().map(String::from).collect::<Vec<_>>();
    check("/two-coins", 32_768, &|length| json!({"grid": [row(length)]}));
    check("/two-coins", 32_768, &|length| json!({"grid": [cells(length).join(",")]}));
    check("/two-coins", 32_768, &|length| json!({"grid": [cells(length)]}));
    check("/two-coins", 32_768, &|length| json!({"grid": cells(length)}));
    check(
        "/two-coins",
        40_000,
        &|count| json!({"grid": [row(count.div_ceil(2)), ".".repeat(count.div_ceil(2))]}),
    );
    check("/two-coins", 300_000, &|bytes| json!({"grid": format!("oo{}", " ".repeat(bytes - 13))}));
    check(
        "/two-coins/batch",
        10_000,
        &|count| json!({"puzzles": vec![json!({"grid": ["oo"]}); count]}),
    );
    check(
        "/two-coins/grade",
        10_000,
        &|count| json!({"grid": ["oo"], "attempts": vec![""; count]}),
    );
    check(
        "/two-coins/replay",
        100_000,
        &|count| json!({"grid": ["oo"], "moves": "L".repeat(count), "include_positions": true}),
    );
}
