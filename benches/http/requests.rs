//! Requests to time.

use serde_json::json;

use crate::support::client::Port;

/// Returns a function that sends the request, on one keep-alive connection, at each call.
pub fn prepare_request<Body: Into<Vec<u8>>>(
    port: Port,
    path: &str,
    body: Body,
) -> impl FnMut() + use<Body> {
    let (mut connection, target, body) = (port.connect(), format!("POST {path}"), body.into());
    let header = if body.starts_with(b"\x1f\x8b") {
        "Content-Encoding: gzip"
    } else if body.starts_with(b"{") {
        "Content-Type: application/json"
    } else {
        "Content-Type: text/plain"
    };
    move || assert_eq!(connection.send(&target, &[header], &body).read_response().status, 200)
}

pub fn build_unlimited_body(grid: impl serde::Serialize) -> String {
    json!({"grid": grid, "max_steps": i32::MAX}).to_string()
}

pub fn build_body_with_moves(grid: &[String]) -> String {
    json!({"grid": grid, "max_steps": i32::MAX, "include_moves": true}).to_string()
}

pub fn build_batch_body(count: usize, grid: impl serde::Serialize) -> String {
    format!(r#"{{"puzzles":[{}]}}"#, vec![build_unlimited_body(grid); count].join(","))
}
