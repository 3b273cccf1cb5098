//! The page's files, which are in the binary.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use http::{HeaderMap, HeaderValue, StatusCode};
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};

use super::MAX_FILE_BYTES;
use crate::screens::quest::labyrinth_rules;
use crate::session::MAX_PASTED_BYTES;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");
const INDEX: &str = "index.html";
const INDEX_HTML: &str = include_str!("../../web/page/index.html");
/// It is made here, so that the page repeats no number of the rules.
const RULES: &str = "rules.js";
const TITLE: &str = "<title>Questline</title>";
const BASE: &str = r#"<base href="./">"#;

/// A file, ready to be sent.
pub(super) struct Asset {
    content_type: &'static str,
    plain: Bytes,
    /// Made when it is first asked for, so that a server with no browsers spends nothing on it.
    gzipped: OnceLock<Option<Bytes>>,
    tag: String,
}

impl Asset {
    fn new(path: &Path, plain: Bytes) -> Self {
        let content_type = match path.extension().and_then(|ending| ending.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        let digest: String =
            Sha256::digest(&plain)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        Self { content_type, plain, gzipped: OnceLock::new(), tag: format!("W/\"{digest}\"") }
    }

    /// The page itself, which finds all else from `base`. A link's preview shows its `title`.
    pub(super) fn index(base: &str, title: &str) -> Self {
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        let html = INDEX_HTML.replace(TITLE, &format!("<title>{title}</title>"));
        Self::new(Path::new(INDEX), html.replace(BASE, &format!(r#"<base href="{base}">"#)).into())
    }

    pub(super) fn schema() -> Self {
        Self::new(Path::new("schema.json"), protocol::json_schema().into())
    }

    /// Every other file, by its path.
    pub(super) fn all_but_index() -> HashMap<String, Self> {
        let mut assets =
            HashMap::from([(RULES.into(), Self::new(Path::new(RULES), rules_module().into()))]);
        let mut folders = vec![&PAGE];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files().filter(|file| file.path() != INDEX) {
                assets.insert(
                    file.path().display().to_string(),
                    Self::new(file.path(), file.contents().into()),
                );
            }
        }
        assets
    }

    /// A browser may keep it, but asks each time whether it has changed, so an upgrade shows at once.
    pub(super) fn response(&self, request: &HeaderMap) -> Response {
        let says = |name, wanted: &str| {
            let mut items = request
                .get_all(name)
                .into_iter()
                .flat_map(HeaderValue::to_str)
                .flat_map(|list| list.split(','));
            items.any(|item| item.trim() == wanted)
        };
        let headers = [(ETAG, &*self.tag), (CACHE_CONTROL, "no-cache"), (VARY, "Accept-Encoding")];
        if says(IF_NONE_MATCH, &self.tag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        let content_type = [(CONTENT_TYPE, self.content_type)];
        if says(ACCEPT_ENCODING, "gzip")
            && let Some(body) = self.gzipped.get_or_init(|| gzip(&self.plain))
        {
            return (headers, content_type, [(CONTENT_ENCODING, "gzip")], body.clone())
                .into_response();
        }
        (headers, content_type, self.plain.clone()).into_response()
    }
}

fn rules_module() -> String {
    // A struct of numbers always encodes.
    let rules = serde_json::to_string(&labyrinth_rules()).unwrap_or_default();
    format!(
        "export const labyrinthRules = {rules};\n\
         export const maxFileBytes = {MAX_FILE_BYTES};\n\
         export const maxSubmissionBytes = {MAX_PASTED_BYTES};\n"
    )
}

fn gzip(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).ok().map(Bytes::from)
}
