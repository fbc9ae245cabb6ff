//! A minimal HTTP client, which can also send incomplete or invalid requests.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Once;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Far longer than anything should take, so that a hang fails its test.
pub const TIMEOUT: Duration = Duration::from_mins(1);

pub const MIB: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Port(pub u16);

impl Port {
    pub fn connect(self) -> Connection {
        Connection::open(self.0)
    }

    pub fn open_connections(self, count: usize) -> Vec<Connection> {
        self.open_connections_with(count, |_| {})
    }

    /// Calls `action` on each as soon as it connects, since an idle connection could be evicted.
    pub fn open_connections_with(
        self,
        count: usize,
        action: impl Fn(&mut Connection),
    ) -> Vec<Connection> {
        let open = |index| {
            // A response shows that the backlog is empty. Some systems' backlog is only 128.
            if index % 100 == 0 && !cfg!(target_os = "linux") {
                self.get("/openapi.json");
            }
            let mut connection = self.connect();
            action(&mut connection);
            connection
        };
        (1..=count).map(open).collect()
    }

    pub fn send(self, target: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Response {
        self.connect().send(target, headers, body.as_ref()).read_response()
    }

    pub fn get(self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &[], "")
    }

    pub fn post(self, path: &str, body: &Value) -> Response {
        self.send(&format!("POST {path}"), &["Content-Type: application/json"], body.to_string())
    }

    /// Sends a request, and leaves its response unread.
    pub fn start_post(self, path: &str, body: &Value) -> Connection {
        let mut connection = self.connect();
        connection.send(&format!("POST {path}"), &[], body.to_string().as_bytes());
        connection
    }

    /// The sum of the series whose lines start with `gridstep_` and `prefix`. There must be one.
    #[track_caller]
    pub fn get_metric(self, prefix: &str) -> usize {
        self.find_metric(prefix).expect("the series exists")
    }

    /// `None` until a request to `route` has ended with `status`.
    pub fn count_requests(self, route: &str, status: u16) -> Option<usize> {
        self.find_metric(&format!(r#"requests_total{{route="{route}",status="{status}"}}"#))
    }

    pub fn find_metric(self, prefix: &str) -> Option<usize> {
        let (text, prefix) = (self.get("/metrics").text, format!("gridstep_{prefix}"));
        let series = text.lines().filter(|line| line.starts_with(&prefix));
        let values = series.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap());
        values.reduce(|sum, value| sum + value)
    }

    #[track_caller]
    pub fn assert_serves(self) {
        assert_eq!(
            self.post("/two-coins", &serde_json::json!({"grid": ["#oo."]})).assert_ok_json()["steps"],
            2
        );
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < TIMEOUT, "the condition was still false after {TIMEOUT:?}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(port: u16) -> Self {
        // Some systems start a program with only 256 descriptors.
        static RAISED: Once = Once::new();
        RAISED.call_once(|| _ = rlimit::increase_nofile_limit(u64::MAX).unwrap());
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_write_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn write(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.get_mut().write_all(bytes).unwrap();
        self
    }

    /// Sends a header that declares a body of `length` bytes. `target` is as in `POST /path`.
    pub fn send_header(&mut self, target: &str, headers: &[&str], length: usize) -> &mut Self {
        let headers = headers.iter().flat_map(|header| [header, "\r\n"]).collect::<String>();
        let head =
            format!("{target} HTTP/1.1\r\nHost: test\r\n{headers}Content-Length: {length}\r\n\r\n");
        self.write(head.as_bytes())
    }

    pub fn send(&mut self, target: &str, headers: &[&str], body: &[u8]) -> &mut Self {
        self.send_header(target, headers, body.len()).write(body)
    }

    /// Sends a body with no declared length, and leaves it unfinished.
    pub fn start_chunks(&mut self, target: &str, body: &[u8]) -> &mut Self {
        self.write(
            format!("{target} HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n")
                .as_bytes(),
        );
        for chunk in body.chunks(50_000) {
            self.write(&[format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat());
        }
        self
    }

    pub fn end_chunks(&mut self) -> &mut Self {
        self.write(b"0\r\n\r\n")
    }

    pub fn stream(&mut self) -> &mut BufReader<TcpStream> {
        &mut self.0
    }

    pub fn read_response(&mut self) -> Response {
        let mut lines = self.0.by_ref().lines().map(Result::unwrap);
        let status = lines.next().expect("the server responds")[9..12].parse().unwrap();
        let header =
            |line: String| line.split_once(": ").map(|(name, value)| (name.into(), value.into()));
        let headers: HashMap<String, String> = lines.map_while(header).collect();
        let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
        let mut body = vec![0; length];
        self.0.read_exact(&mut body).unwrap();
        Response { status, headers, text: String::from_utf8(body).unwrap() }
    }

    /// Returns `false` if no byte arrives within `timeout`.
    pub fn wait_for_response(&mut self, timeout: Duration) -> bool {
        self.0.get_ref().set_read_timeout(Some(timeout)).unwrap();
        let error = self.0.fill_buf().err().map(|error| error.kind());
        self.0.get_ref().set_read_timeout(Some(TIMEOUT)).unwrap();
        assert!(matches!(error, None | Some(ErrorKind::WouldBlock)), "{error:?}");
        error.is_none()
    }

    /// Whether the connection is open with nothing to read: no response, no EOF and no reset.
    pub fn is_pending(&self) -> bool {
        let stream = self.0.get_ref();
        stream.set_nonblocking(true).unwrap();
        let peeked = stream.peek(&mut [0]);
        stream.set_nonblocking(false).unwrap();
        self.0.buffer().is_empty()
            && peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    /// Waits for the server to close, and returns what it sent first.
    pub fn read_until_closed(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        bytes
    }
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HashMap<String, String>,
    pub text: String,
}

impl Response {
    #[track_caller]
    pub fn assert_ok_json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.text).unwrap()
    }

    /// Asserts that this is a whole problem document whose detail mentions `cause`.
    #[track_caller]
    pub fn assert_problem(&self, status: u16, code: &str, cause: &str) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(self.headers.contains_key("x-request-id"));
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!((&problem["status"], &problem["code"]), (&status.into(), &code.into()));
        assert_ne!(problem["title"].as_str().unwrap(), "");
        assert!(
            problem["detail"].as_str().unwrap().contains(cause),
            "{cause:?} is not in {problem}"
        );
        assert!(self.text.len() < 500, "{}", self.text);
        problem
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A tiny puzzle in a body of exactly this size.
pub fn build_padded_body(bytes: usize) -> Vec<u8> {
    let mut body = b"oo\n".to_vec();
    body.resize(bytes, b' ');
    body
}

/// A request of 100 KB whose response has 4.4 MB.
pub fn build_long_replay() -> String {
    let request = serde_json::json!({"grid": ["21111111113"], "moves": "RL".repeat(50_000), "include_positions": true});
    request.to_string()
}

/// A batch of 10,000 levels of 10×10, about 2 MB, that asks for their counts and grids.
pub fn build_full_batch() -> String {
    let grid = [vec!["2111111111"], vec!["1111111111"; 8], vec!["1111111113"]].concat();
    let level =
        serde_json::json!({"grid": grid, "include_solution_count": true, "include_grid": true});
    serde_json::json!({"puzzles": vec![level; 10_000]}).to_string()
}

/// Starts `client_count` clients at the same instant, each with its own thread and connection.
pub fn run_concurrently(
    server: Port,
    client_count: usize,
    client: impl Fn(&mut Connection) + Sync,
) {
    let (start, client) = (&std::sync::Barrier::new(client_count), &client);
    std::thread::scope(|scope| {
        for mut connection in server.open_connections(client_count) {
            scope.spawn(move || {
                start.wait();
                client(&mut connection);
            });
        }
    });
}
