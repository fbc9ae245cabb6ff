//! The files and documents that the server serves.

use serde_json::Value;

use crate::support::server::Process;

#[test]
fn the_committed_openapi_document_is_the_served_one() {
    let served = Process::start("").get("/openapi.yaml").text;
    let committed = include_str!("../../openapi.yaml");
    assert!(
        served == committed,
        "run `curl -o openapi.yaml localhost:8080/openapi.yaml` on a new build"
    );
}

#[test]
fn the_document_and_the_changelog_have_the_crates_version() {
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        Process::start("").get("/openapi.json").assert_ok_json()["info"]["version"],
        version
    );
    let mut releases =
        include_str!("../../CHANGELOG.md").lines().filter_map(|line| line.strip_prefix("## "));
    assert_eq!(releases.next(), Some(version));
}

#[test]
fn pages_are_served_under_a_strict_policy() {
    let server = Process::start("");
    for path in ["/", "/docs/", "/docs/swagger-ui.css"] {
        let page = server.get(path);
        assert_eq!(page.status, 200);
        assert!(
            page.headers["content-security-policy"]
                .starts_with("default-src 'none'; script-src 'self';")
        );
    }
    let redirect = server.get("/docs");
    assert_eq!((redirect.status, &*redirect.headers["location"]), (307, "docs/"));
}

#[test]
fn only_text_has_a_charset() {
    let server = Process::start("");
    for (path, expected) in [
        ("/playground/app.js", "text/javascript; charset=utf-8"),
        ("/docs/favicon-16x16.png", "image/png"),
    ] {
        let mut connection = server.connect();
        let response = connection.send(&format!("HEAD {path}"), &["Connection: close"], b"");
        let header = String::from_utf8(response.read_until_closed()).unwrap();
        assert!(header.contains(&format!("content-type: {expected}\r\n")), "{header}");
    }
}

#[test]
fn the_json_document_is_the_yaml_one() {
    let server = Process::start("");
    let yaml: Value = yaml_serde::from_str(&server.get("/openapi.yaml").text).unwrap();
    assert_eq!(server.get("/openapi.json").assert_ok_json(), yaml);
}

#[test]
fn a_matching_etag_gets_304() {
    let server = Process::start("");
    let mut other_etag = "\"other\"".to_owned();
    for path in ["/", "/playground/style.css", "/docs/", "/docs/swagger-ui-bundle.js"] {
        let etag = server.get(path).headers["etag"].clone();
        let stale =
            server.send(&format!("GET {path}"), &[&format!("If-None-Match: {other_etag}")], "");
        assert_eq!(stale.status, 200);
        for method in ["GET", "HEAD"] {
            let headers = [&format!("If-None-Match: {other_etag}, W/{etag}"), "Connection: close"];
            let response = server
                .connect()
                .send(&format!("{method} {path}"), &headers, b"")
                .read_until_closed();
            let response = String::from_utf8(response).unwrap();
            assert!(
                response.starts_with("HTTP/1.1 304") && response.ends_with("\r\n\r\n"),
                "{response}"
            );
            assert!(
                response.contains(&etag) && !response.contains("content-length: 0"),
                "{response}"
            );
        }
        other_etag = etag;
    }
}
