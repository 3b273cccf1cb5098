//! The headers that limit what a browser does with a response.

use axum::response::Response;
use http::HeaderValue;
use http::header::{
    CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};

/// The page runs only its own files, and talks only to its own server.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn add(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // Scripts and styles are under the policies of the page that loads them. There are many, so
    // they are spared these headers.
    let is_script_or_style = |kind: &HeaderValue| {
        kind.as_bytes().starts_with(b"text/javascript") || kind.as_bytes().starts_with(b"text/css")
    };
    if !headers.get(CONTENT_TYPE).is_some_and(is_script_or_style) {
        headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
        headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    }
    response
}
