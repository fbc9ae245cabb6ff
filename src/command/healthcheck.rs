//! A probe for the image, which has no curl.

use std::error::Error;
use std::io;
use std::process::ExitCode;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const PROBE_TIMEOUT: Duration = Duration::from_secs(3);

pub fn run(host: &str, port: u16) -> Result<ExitCode, Box<dyn Error>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime
        .block_on(async { tokio::time::timeout(PROBE_TIMEOUT, probe_health(host, port)).await? });
    result.map_err(|error| format!("{host}:{port} is not healthy: {error}"))?;
    Ok(ExitCode::SUCCESS)
}

async fn probe_health(host: &str, port: u16) -> io::Result<()> {
    let mut stream = match host {
        // A server on `::` takes IPv4 too, which is all that a container's loopback may have.
        "::" if let Ok(stream) = TcpStream::connect(("::1", port)).await => stream,
        "::" | "0.0.0.0" => TcpStream::connect(("127.0.0.1", port)).await?,
        address => TcpStream::connect((address, port)).await?,
    };
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n").await?;
    let mut status = [0; 12];
    stream.read_exact(&mut status).await?;
    if &status == b"HTTP/1.1 200" { Ok(()) } else { Err(io::Error::other("the status is not 200")) }
}
