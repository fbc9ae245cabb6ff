//! The operator's settings. The fields' doc comments are the text of `--help`.

use axum::http::{HeaderValue, Uri};
use clap::builder::RangedU64ValueParser;

use crate::grid::MAX_SIDE;
use crate::quoted::Quoted;

pub use crate::api::cost::{KIB, MIB};

/// The defaults, which shrink if there is too little memory for them.
pub const DEFAULT_MAX_BODY_BYTES: usize = 64 * MIB;
pub const DEFAULT_MAX_CELLS: usize = 4096 * 4096;
pub const DEFAULT_MEMORY_MIB: usize = 1024;

pub const MAX_BODY_BYTES_CEILING: usize = 2047 * MIB;
pub const MAX_CELLS_CEILING: usize = MAX_SIDE * MAX_SIDE;
pub const MEMORY_MIB_CEILING: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, clap::Args)]
pub struct Settings {
    /// The most bytes in a request body, after decompression; by default 64 MiB, or what fits in memory
    #[arg(long, global = true, env = "GRIDSTEP_MAX_BODY_BYTES", value_parser = build_size_parser(MAX_BODY_BYTES_CEILING))]
    pub max_body_bytes: Option<usize>,

    /// The most cells in a grid; by default 4096×4096, or what fits in memory
    #[arg(long, global = true, env = "GRIDSTEP_MAX_CELLS", value_parser = build_size_parser(MAX_CELLS_CEILING))]
    pub max_cells: Option<usize>,

    /// The memory that the process stays under, in MiB; by default 1024, or the machine's or container's limit
    #[arg(long, env = "GRIDSTEP_MEMORY_MIB", value_parser = build_size_parser(MEMORY_MIB_CEILING))]
    pub memory_mib: Option<usize>,

    /// How long a request may wait in queues (then 503), and how long its job may run (then 504)
    #[arg(long, env = "GRIDSTEP_TIMEOUT_MS", default_value_t = Self::default().timeout_ms, value_parser = build_timeout_parser())]
    pub timeout_ms: u32,

    /// How long a body or a response may take to transfer; one that is too slow for that is ended early
    #[arg(long, env = "GRIDSTEP_TRANSFER_TIMEOUT_MS", default_value_t = Self::default().transfer_timeout_ms, value_parser = build_timeout_parser())]
    pub transfer_timeout_ms: u32,

    /// How long a connection may go without a complete header; keep it above the load balancer's
    #[arg(long, env = "GRIDSTEP_IDLE_TIMEOUT_MS", default_value_t = Self::default().idle_timeout_ms, value_parser = build_timeout_parser())]
    pub idle_timeout_ms: u32,

    /// Origins whose pages may call the service, separated by commas, or * for any
    #[arg(long, env = "GRIDSTEP_CORS_ORIGIN", value_delimiter = ',')]
    pub cors_origin: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_body_bytes: None,
            max_cells: None,
            memory_mib: None,
            timeout_ms: 10_000,
            transfer_timeout_ms: 60_000,
            idle_timeout_ms: 75_000,
            cors_origin: Vec::new(),
        }
    }
}

/// Invalid configuration. The message names the flag and its valid values.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(pub(super) String);

impl Settings {
    pub(super) fn parse_origins(&self) -> Result<Vec<HeaderValue>, SettingsError> {
        let origins =
            self.cors_origin.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
        let build_error = |text| {
            SettingsError(format!(
                "invalid value {} for --cors-origin: expected * or an origin \
                 such as https://example.com, with no path, wildcard or default port",
                Quoted::new(text)
            ))
        };
        origins.map(|text| parse_origin(text).ok_or_else(|| build_error(text))).collect()
    }
}

/// CORS compares origins byte for byte, so this accepts only the form that browsers send.
fn parse_origin(text: &str) -> Option<HeaderValue> {
    if text == "*" {
        return text.parse().ok();
    }
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let uri: Uri = origin.parse().ok()?;
    let (scheme, host) = (uri.scheme_str()?, uri.host()?);
    let canonical = match (scheme, uri.port_u16()) {
        (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
        (_, Some(port)) => format!("{scheme}://{host}:{port}"),
    };
    let is_host_char =
        |character: char| character.is_ascii_alphanumeric() || "-._[:]".contains(character);
    origin
        .parse()
        .ok()
        .filter(|_| canonical == origin && !host.is_empty() && host.chars().all(is_host_char))
}

fn build_size_parser(max: usize) -> RangedU64ValueParser<usize> {
    (1..=max as u64).into()
}

fn build_timeout_parser() -> RangedU64ValueParser<u32> {
    (1..=u32::MAX.into()).into()
}
