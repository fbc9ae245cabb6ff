//! The `Accept` header.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};

/// Whether the client prefers plain text to JSON.
pub struct PrefersText(pub bool);

impl<S: Sync> FromRequestParts<S> for PrefersText {
    type Rejection = Infallible;

    #[expect(clippy::unused_async_trait_impl, reason = "axum's convention for extractors")]
    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let text = find_quality(&request.headers, ["text/plain", "text/*", "*/*"]);
        Ok(Self(
            text > find_quality(&request.headers, ["application/json", "application/*", "*/*"]),
        ))
    }
}

/// The quality value of the first range in `most_specific_first` that the header lists.
fn find_quality(headers: &HeaderMap, most_specific_first: [&str; 3]) -> f32 {
    let lists = headers.get_all(header::ACCEPT).iter().filter_map(|list| list.to_str().ok());
    let matches = lists.flat_map(|list| list.split(',')).filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let range = parts.next()?;
        let rank =
            most_specific_first.iter().position(|expected| expected.eq_ignore_ascii_case(range))?;
        let weight =
            parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        Some((rank, weight.unwrap_or(1.0)))
    });
    matches.min_by_key(|&(rank, _)| rank).map_or(0.0, |(_, quality)| quality)
}
