//! The playground and Swagger UI, both built into the binary.

use std::borrow::Cow;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use include_dir::{Dir, include_dir};

use crate::api::problem::Problem;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/playground");

const PLAYGROUND_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// Swagger UI's icons are data URLs, and it styles some elements inline.
const DOCS_POLICY: &str = "default-src 'none'; script-src 'self'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

pub async fn get_playground_index(request: HeaderMap) -> Result<Response, Problem> {
    serve_file("index.html", find_embedded_file("index.html"), PLAYGROUND_POLICY, &request)
}

pub async fn get_playground_file(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    let name = get_file_name(&uri);
    serve_file(name, find_embedded_file(name), PLAYGROUND_POLICY, &request)
}

/// Browsers remember a permanent redirect, even for the next program on the same port.
pub async fn redirect_to_docs() -> Redirect {
    Redirect::temporary("docs/")
}

pub async fn get_docs_index(request: HeaderMap) -> Result<Response, Problem> {
    serve_file("index.html", find_embedded_file("docs/index.html"), DOCS_POLICY, &request)
}

pub async fn get_docs_file(uri: Uri, request: HeaderMap) -> Result<Response, Problem> {
    let name = get_file_name(&uri);
    let from_swagger = || Some(utoipa_swagger_ui::serve(name, Arc::default()).ok()??.bytes);
    serve_file(
        name,
        find_embedded_file(&format!("docs/{name}")).or_else(from_swagger),
        DOCS_POLICY,
        &request,
    )
}

fn get_file_name(uri: &Uri) -> &str {
    uri.path().rsplit('/').next().unwrap_or_default()
}

fn find_embedded_file(path: &str) -> Option<Cow<'static, [u8]>> {
    FILES.get_file(path).map(|file| file.contents().into())
}

fn serve_file(
    name: &str,
    file: Option<Cow<'static, [u8]>>,
    policy: &str,
    request: &HeaderMap,
) -> Result<Response, Problem> {
    let file = file.ok_or_else(Problem::not_found)?;
    let mut checksum = flate2::Crc::new();
    checksum.update(&file);
    let etag = format!("\"{:x}-{:08x}\"", file.len(), checksum.sum());
    let media_type = mime_guess::from_path(name).first_or_text_plain();
    let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
    let headers = [
        (header::CONTENT_TYPE, &*format!("{media_type}{charset}")),
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &etag),
    ];
    // The header is a list, and a proxy that compresses puts `W/` before a etag.
    let mut cached_etags =
        request.get_all(header::IF_NONE_MATCH).iter().filter_map(|etags| etags.to_str().ok());
    Ok(if cached_etags.any(|etags| etags == "*" || etags.contains(&etag)) {
        // axum would state a length of 0, which a cache could take for the file's.
        (StatusCode::NOT_MODIFIED, headers, [(header::CONTENT_LENGTH, file.len())]).into_response()
    } else {
        (headers, Body::from(file)).into_response()
    })
}
