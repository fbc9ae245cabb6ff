//! The real binary, started on a free port.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use super::client::{Port, wait_until};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridstep");

pub struct Process {
    pub child: Child,
    pub first_line: String,
    port: Port,
    log: Option<JoinHandle<Vec<String>>>,
}

impl Process {
    pub fn start(flags: &str) -> Self {
        Self::spawn(&mut build_command(flags))
    }

    /// For tests that must not time out, however busy the machine is.
    pub fn start_without_timeouts(mib: usize) -> Self {
        Self::start(&format!(
            "--memory-mib {mib} --timeout-ms 600000 --transfer-timeout-ms 6000000"
        ))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.env("PORT", "0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().expect("the server starts");
        Self {
            child,
            port: parse_port(&first),
            first_line: first,
            log: Some(std::thread::spawn(|| lines.collect())),
        }
    }

    /// Leaves the command's outputs as they are, so the port comes from the kernel's table.
    #[cfg(target_os = "linux")]
    pub fn spawn_without_capture(command: &mut Command) -> Self {
        let child = command.env("PORT", "0").spawn().unwrap();
        let is_owned_by_child = |socket: &Socket| {
            let files = std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
            let mut links = files.filter_map(|file| std::fs::read_link(file.ok()?.path()).ok());
            links.any(|link| link.as_os_str() == &*format!("socket:[{}]", socket.inode))
        };
        // Until it has started, it still holds this process's sockets.
        let has_started = || {
            std::fs::read_link(format!("/proc/{}/exe", child.id()))
                .is_ok_and(|exe| exe.ends_with("gridstep"))
        };
        let mut found = None;
        wait_until(|| {
            found = list_sockets()
                .into_iter()
                .filter(|socket| socket.is_listening && has_started())
                .find(is_owned_by_child);
            found.is_some()
        });
        Self { child, port: Port(found.unwrap().port), first_line: String::new(), log: None }
    }

    /// A number from the line that states the limits, such as the one before "connections".
    pub fn get_limit(&self, unit: &str) -> usize {
        let (before, _) = self.first_line.split_once(&format!(" {unit}")).unwrap();
        before.rsplit(' ').next().unwrap().parse().unwrap()
    }

    /// The bytes in the kernel's send buffers of this server's connections, on Linux.
    pub fn count_unsent_bytes(&self) -> usize {
        self.list_connections().map(|socket| socket.unsent_bytes).sum()
    }

    /// The bytes in the kernel's receive buffers of the accepted connections, on Linux.
    pub fn count_unread_bytes(&self) -> usize {
        let accepted = self.list_connections().filter(|socket| socket.inode != "0");
        accepted.map(|socket| socket.unread_bytes).sum()
    }

    fn list_connections(&self) -> impl Iterator<Item = Socket> {
        list_sockets().into_iter().filter(|socket| socket.port == self.0 && !socket.is_listening)
    }

    pub fn send_signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for a clean exit, and returns the log after its first line.
    pub fn wait_for_exit(mut self) -> Vec<String> {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        assert!(self.child.wait().unwrap().success());
        self.log.take().map_or_default(|log| log.join().unwrap())
    }

    /// `VmRSS` or `VmHWM`, on Linux.
    pub fn get_memory_mib(&self, field: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(field)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Deref for Process {
    type Target = Port;

    fn deref(&self) -> &Port {
        &self.port
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// The bytes that each job reserved, from a log at the level `trace`.
pub fn parse_reservations(log: &[String]) -> Vec<usize> {
    log.iter().filter_map(|line| line.split_once("memory=")?.1.parse().ok()).collect()
}

fn parse_port(first_line: &str) -> Port {
    let (_, address) = first_line.split_once("listening on http://").unwrap();
    Port(address.rsplit(':').next().unwrap().trim_end_matches(['"', '}', '\n']).parse().unwrap())
}

struct Socket {
    port: u16,
    is_listening: bool,
    unsent_bytes: usize,
    unread_bytes: usize,
    inode: String,
}

/// Linux's table of IPv4 sockets.
fn list_sockets() -> Vec<Socket> {
    let socket = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        Socket {
            port: u16::from_str_radix(&fields[1][9..], 16).unwrap(),
            is_listening: fields[3] == "0A",
            unsent_bytes: usize::from_str_radix(&fields[4][..8], 16).unwrap(),
            unread_bytes: usize::from_str_radix(&fields[4][9..], 16).unwrap(),
            inode: fields[9].into(),
        }
    };
    std::fs::read_to_string("/proc/net/tcp").unwrap().lines().skip(1).map(socket).collect()
}

/// Runs the binary to completion, and returns its exit status, stdout and stderr.
pub fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

pub fn build_command(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command
}
