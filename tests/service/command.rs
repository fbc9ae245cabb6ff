//! `gridstep solve` and `gridstep generate`.

use std::path::PathBuf;

use serde_json::json;

use crate::support::client::gzip;
use crate::support::server::{Process, build_command, run};

/// A new directory with these files.
fn create_temp_directory(name: &str, files: &[(&str, &[u8])]) -> PathBuf {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(&directory).unwrap();
    for (name, bytes) in files {
        std::fs::write(directory.join(name), bytes).unwrap();
    }
    directory
}

fn build_success(text: &str) -> (Option<i32>, String, String) {
    (Some(0), text.into(), String::new())
}

#[test]
fn it_prints_the_judges_number_for_standard_input() {
    let utf16: Vec<u8> = "\u{feff}2,4,,\r\n2,1,1,1\r\n0,0,3,0\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let eleven_presses = b"#############\n#oo..........\n#############\n";
    for (arguments, input, output) in [
        ("box-delivery", &b"2 4\n2111\n0030\n"[..], "2\n"),
        ("box-delivery -", &utf16, "2\n"),
        ("box-delivery", b"2003", "-2\n"),
        ("box-delivery --include-moves --include-solution-count", b"2111\n0030", "2 RD 1\n"),
        ("box-delivery --include-moves --max-steps 1", b"2111\n0030", "-2\n"),
        ("two-coins", eleven_presses, "-1\n"),
        ("two-coins --max-steps 2147483647", eleven_presses, "11\n"),
        (
            "two-coins --max-steps 2",
            br##"{"grid": ["#oo."], "max_steps": 1, "include_moves": true}"##,
            "2 RR\n",
        ),
    ] {
        let file = std::fs::File::open(create_temp_directory("input", &[("in", input)]).join("in"))
            .unwrap();
        assert_eq!(
            run(build_command(&format!("solve {arguments}")).stdin(file)),
            build_success(output),
            "{arguments}"
        );
    }
}

#[test]
fn json_is_the_apis_response() {
    let directory = create_temp_directory("json", &[("a", b"o.\n#o\n")]);
    let request =
        json!({"grid": "o.\n#o\n", "include_moves": true, "include_solution_count": true});
    let response = Process::start("").post("/two-coins", &request).text + "\n";
    let mut command =
        build_command("solve two-coins a --json --include-moves --include-solution-count");
    assert_eq!(run(command.current_dir(directory)), build_success(&response));
}

#[test]
fn with_several_files_each_line_of_json_names_its_file() {
    let directory = create_temp_directory("lines", &[("a", b"2113"), ("b", b"23")]);
    let lines = concat!(
        "{\"file\":\"a\",\"status\":\"solved\",\"steps\":1}\n",
        "{\"file\":\"b\",\"status\":\"unsolvable\",\"steps\":null}\n",
    );
    assert_eq!(
        run(build_command("solve box-delivery --json a b").current_dir(directory)),
        build_success(lines)
    );
}

#[test]
fn a_bad_file_gets_the_apis_message() {
    let server = Process::start("");
    for file in [&b"[\"2113\"]\n"[..], &gzip(b"2113\n"), b"{\"grid\": \"23\"}\n{}\n", b"21\n3\n"] {
        let response: serde_json::Value =
            serde_json::from_str(&server.send("POST /box-delivery", &[], file).text).unwrap();
        let message = format!("gridstep: a: {}\n", response["detail"].as_str().unwrap());
        let mut command = build_command("solve box-delivery a");
        let result = run(command.current_dir(create_temp_directory("messages", &[("a", file)])));
        assert_eq!(result, (Some(1), String::new(), message));
    }
}

#[test]
fn the_servers_variables_do_not_affect_it() {
    let mut command = build_command("solve box-delivery a");
    command.envs(["PORT", "GRIDSTEP_MEMORY_MIB", "GRIDSTEP_LOG_LEVEL"].map(|name| (name, "abc")));
    assert_eq!(
        run(command.current_dir(create_temp_directory("variables", &[("a", b"2113")]))),
        build_success("1\n")
    );
}

#[test]
fn a_bad_file_is_reported_and_the_others_are_solved() {
    let directory = create_temp_directory(
        "several",
        &[
            ("a", b"2113"),
            ("bad", b"21x3"),
            ("big", b"211111113"),
            ("long", &[b' '; 99]),
            ("z", b"23"),
        ],
    );
    let mut command = build_command("solve box-delivery a bad missing big long z --max-cells 8");
    let (status, output, errors) =
        run(command.current_dir(directory).env("GRIDSTEP_MAX_BODY_BYTES", "98"));
    assert_eq!((status, &*output), (Some(1), "a: 1\nz: -2\n"));
    let causes = [
        "bad: line 1, '21x3'",
        "missing: ",
        "big: a grid may have at most 8 cells",
        "long: a file may have at most 98 bytes",
    ];
    assert_eq!(errors.lines().count(), causes.len(), "{errors}");
    for (line, cause) in errors.lines().zip(causes) {
        assert!(line.starts_with(&format!("gridstep: {cause}")), "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let generate = "generate box-delivery --rows 6 --columns 6 --steps 3";
    for arguments in ["solve box-delivery a a", "solve box-delivery a a --json", generate] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = build_command(arguments);
        assert_eq!(
            run(command
                .current_dir(create_temp_directory("pipe", &[("a", b"2113")]))
                .stdout(closed)),
            build_success("")
        );
    }
}

#[test]
fn generate_prints_the_apis_level_as_a_judges_file() {
    let server = Process::start("--timeout-ms 600000");
    for puzzle in ["box-delivery", "two-coins"] {
        let request = json!({"rows": 6, "columns": 8, "steps": 5, "seed": 3});
        let response = server.post(&format!("/{puzzle}/generate"), &request);
        let rows: Vec<String> =
            serde_json::from_value(response.assert_ok_json()["grid"].take()).unwrap();
        let arguments = format!("generate {puzzle} --rows 6 --columns 8 --steps 5 --seed 3");
        let file = format!("6 8\n{}\n", rows.join("\n"));
        assert_eq!(run(build_command(&arguments).env("PORT", "abc")), build_success(&file));
        assert_eq!(
            run(build_command(&arguments).arg("--json")),
            build_success(&(response.text + "\n"))
        );
    }
}

#[test]
fn generate_says_why_there_is_no_level() {
    let (status, output, errors) =
        run(&mut build_command("generate two-coins --rows 1 --columns 1"));
    assert_eq!((status, &*output), (Some(1), ""));
    assert!(errors.starts_with("gridstep: no level"), "{errors}");
}
