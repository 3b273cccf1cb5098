//! The page's files, which are in the binary.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, VARY};
use http::{HeaderMap, HeaderValue};
use include_dir::{Dir, include_dir};
use net::MAX_LINE_BYTES;
use sha2::{Digest, Sha256};

use super::MAX_FILE_BYTES;
use super::comments::without_comments;
use super::preview::Preview;
use crate::class;
use crate::screens::quest::labyrinth_rules;
use crate::session::paste;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");
const INDEX: &str = "index.html";
const INDEX_HTML: &str = include_str!("../../web/page/index.html");
/// It is made here, so that the page repeats no number of the rules.
const RULES: &str = "rules.js";
/// The style sheets in this folder are sent as part of `STYLE`.
const SHEETS: &str = "css";
const STYLE: &str = "page.css";
const TITLE: &str = "<title>Questline</title>";
const BASE: &str = r#"<base href="./">"#;

const ALWAYS_ASK: &str = "no-cache";
const KEEP_FOR_A_YEAR: &str = "max-age=31536000, immutable";

/// Every file but the index. Their addresses hold a digest of them all, so a browser can keep them,
/// and never mixes the files of two releases.
pub(super) struct Files {
    pub version: String,
    by_path: BTreeMap<String, Asset>,
}

/// A file, ready to be sent.
pub(super) struct Asset {
    content_type: &'static str,
    cache_control: &'static str,
    plain: Bytes,
    /// Made when it is first asked for, so that a server with no browsers spends nothing on it.
    gzipped: OnceLock<Option<Bytes>>,
}

impl Files {
    pub(super) fn new() -> Self {
        let asset = |path: &Path, plain| Asset::new(path, KEEP_FOR_A_YEAR, plain);
        let mut by_path =
            BTreeMap::from([(RULES.into(), asset(Path::new(RULES), rules_module().into()))]);
        let mut folders = vec![&PAGE];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs().filter(|folder| folder.path() != SHEETS));
            for file in folder.files().filter(|file| file.path() != INDEX) {
                let plain = match file.contents_utf8() {
                    Some(text) if file.path() == STYLE => as_one_sheet(text).into(),
                    Some(text) => without_comments(text).into(),
                    None => file.contents().into(),
                };
                by_path.insert(file.path().display().to_string(), asset(file.path(), plain));
            }
        }
        let mut digest = Sha256::new_with_prefix(INDEX_HTML);
        by_path.values().for_each(|asset| digest.update(&asset.plain));
        let version = digest.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        Self { version, by_path }
    }

    pub(super) fn get(&self, version: &str, path: &str) -> Option<&Asset> {
        if version == self.version { self.by_path.get(path) } else { None }
    }

    /// The page itself, which finds all else from `base`.
    pub(super) fn index(&self, base: &str, server: &str, preview: &Preview) -> Asset {
        let [server, title, line] = [server, &preview.title, &preview.line].map(escaped);
        let head = format!(
            r#"<title>{title}</title>
    <meta name="description" content="{line}">
    <meta property="og:site_name" content="{server}">
    <meta property="og:title" content="{title}">
    <meta property="og:description" content="{line}">"#
        );
        // The words go in last, so that nothing in them is taken for a part to replace.
        let html = INDEX_HTML
            .replace("\"static/", &format!("\"static/{}/", self.version))
            .replace(BASE, &format!(r#"<base href="{base}">"#))
            .replace(TITLE, &head);
        Asset::new(Path::new(INDEX), ALWAYS_ASK, html.into())
    }
}

impl Asset {
    fn new(path: &Path, cache_control: &'static str, plain: Bytes) -> Self {
        let content_type = match path.extension().and_then(|ending| ending.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("json") => "application/json",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        Self { content_type, cache_control, plain, gzipped: OnceLock::new() }
    }

    pub(super) fn schema() -> Self {
        Self::new(Path::new("schema.json"), ALWAYS_ASK, protocol::json_schema().into())
    }

    pub(super) fn response(&self, request: &HeaderMap) -> Response {
        let headers = [
            (CONTENT_TYPE, self.content_type),
            (CACHE_CONTROL, self.cache_control),
            (VARY, "Accept-Encoding"),
        ];
        let lists = request.get_all(ACCEPT_ENCODING).into_iter().flat_map(HeaderValue::to_str);
        if lists.flat_map(|list| list.split(',')).any(|item| item.trim() == "gzip")
            && let Some(body) = self.gzipped.get_or_init(|| gzip(&self.plain))
        {
            return (headers, [(CONTENT_ENCODING, "gzip")], body.clone()).into_response();
        }
        (headers, self.plain.clone()).into_response()
    }
}

/// Puts each imported sheet in the place of its `@import`. The result's line numbers would match no
/// source file, so most line breaks are left out.
fn as_one_sheet(style: &str) -> String {
    let imported = |line: &str| {
        PAGE.get_file(line.strip_prefix("@import '")?.strip_suffix("';")?)?.contents_utf8()
    };
    let whole = Vec::from_iter(style.lines().map(|line| imported(line).unwrap_or(line))).join("\n");
    let mut sheet = String::new();
    for line in without_comments(&whole).lines().filter(|line| !line.is_empty()) {
        sheet += line;
        // Inside a selector or a value, a line break stands for a space.
        if !line.ends_with([';', '{', '}', ',']) {
            sheet.push('\n');
        }
    }
    sheet
}

/// For an element's text, or an attribute in double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn rules_module() -> String {
    // A struct of numbers always encodes.
    let rules = serde_json::to_string(&labyrinth_rules()).unwrap_or_default();
    format!(
        "export const labyrinthRules = {rules};\n\
         export const maxLineBytes = {MAX_LINE_BYTES};\n\
         export const maxFileBytes = {MAX_FILE_BYTES};\n\
         export const maxSubmissionBytes = {};\n\
         export const maxListBytes = {};\n",
        paste::SUBMISSION.max_bytes,
        class::list::MAX_BYTES,
    )
}

fn gzip(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).ok().map(Bytes::from)
}
