//! A body's gzip and UTF-16 encodings. It is queued as it was sent, and decoded on the blocking pool.

use std::io::{self, ErrorKind, Read};

use axum::http::{HeaderMap, header};
use flate2::read::MultiGzDecoder;

use crate::api::problem::Problem;
use crate::{Cancel, api};

const MAX_DEFLATE_RATIO: usize = 1032;

pub fn is_gzipped(headers: &HeaderMap) -> Result<bool, Problem> {
    let lists = headers.get_all(header::CONTENT_ENCODING).iter();
    let mut is_gzipped = false;
    for encoding in lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b',')) {
        match encoding.trim_ascii().to_ascii_lowercase().as_slice() {
            b"" | b"identity" => {}
            b"gzip" | b"x-gzip" if !is_gzipped => is_gzipped = true,
            _ => return Err(Problem::unsupported_encoding()),
        }
    }
    Ok(is_gzipped)
}

pub struct BufferedBody {
    pub bytes: Vec<u8>,
    is_gzipped: bool,
    pub is_encoded: bool,
    /// The greater of the raw and decoded lengths, since either can make a job long. While the body
    /// is encoded, this is an estimate.
    pub size: usize,
}

impl BufferedBody {
    /// Gzip ends with the decoded size of its last member, which is usually its only one. In a
    /// truncated stream those bytes are arbitrary, so a size that is not plausible is ignored.
    pub fn new(bytes: Vec<u8>, is_gzipped: bool, is_allowed_size: impl Fn(usize) -> bool) -> Self {
        let trailer = bytes.last_chunk().filter(|_| is_gzipped);
        let size = trailer
            .map(|&trailer| u32::from_le_bytes(trailer) as usize)
            .filter(|&size| size / MAX_DEFLATE_RATIO <= bytes.len() && is_allowed_size(size));
        let is_encoded = is_gzipped || matches!(*bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        Self { size: size.unwrap_or(0).max(bytes.len()), bytes, is_gzipped, is_encoded }
    }

    /// Decodes to UTF-8 if the result fits in `size`. Otherwise the body stays encoded, and `size`
    /// becomes its decoded length, or `max_size + 1` if that is less.
    pub fn decode(self, max_size: usize, cancel: &Cancel) -> Result<Self, Problem> {
        let to_problem = |error| Problem::malformed(format!("bad gzip: {error}"));
        let mut decoder = self.create_decoder(cancel).take(max_size as u64 + 1);
        let mut text = Vec::with_capacity(self.size);
        decoder.by_ref().take(self.size as u64).read_to_end(&mut text).map_err(to_problem)?;
        let excess_bytes = io::copy(&mut decoder, &mut io::sink()).map_err(to_problem)?;
        drop(decoder);
        Ok(match usize::try_from(excess_bytes).expect("it is at most max_size + 1") {
            0 => Self { bytes: text, is_encoded: false, ..self },
            excess_bytes => Self { size: self.size + excess_bytes, ..self },
        })
    }

    fn create_decoder<'a>(&'a self, cancel: &'a Cancel) -> impl Read {
        let raw = CancellableReader(&self.bytes, cancel);
        let decompressed: Box<dyn Read> =
            if self.is_gzipped { Box::new(MultiGzDecoder::new(raw)) } else { Box::new(raw) };
        api::decode_utf8(decompressed)
    }
}

/// The input checks for cancellation, because a decoder can run for long with no output.
struct CancellableReader<'a>(&'a [u8], &'a Cancel);

impl Read for CancellableReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_raised() { Err(ErrorKind::TimedOut.into()) } else { self.0.read(buffer) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancellation_stops_a_decoder_that_has_no_output() {
        let empty = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        let (members, cancel) = (empty.finish().unwrap().repeat(10_000), Cancel::default());
        let body = BufferedBody::new(members, true, |_| true);
        let mut decoder = body.create_decoder(&cancel);
        cancel.raise();
        assert!(decoder.read_to_end(&mut Vec::new()).is_err());
        assert!(body.create_decoder(&Cancel::default()).read_to_end(&mut Vec::new()).is_ok());
    }
}
