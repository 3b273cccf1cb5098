//! From a file's bytes to plain text with LF line ends, whatever saved it.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// How documents that are not plain text begin: zip, old Office, RTF and PDF.
const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF"];
/// The detector takes its hint as a top-level domain. A short file gives it little else to go on.
const WESTERN_DOMAIN: &[u8] = b"fr";
const NOT_TEXT: &str = "this is not plain text: save it again as a .txt or .csv file";

pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if is_a_document(bytes) {
        return Err(NOT_TEXT);
    }
    normalize(&characters(bytes, Some(WESTERN_DOMAIN)).0)
}

pub fn is_a_document(bytes: &[u8]) -> bool {
    DOCUMENTS.iter().any(|start| bytes.starts_with(start))
}

pub(super) fn normalize(text: &str) -> Result<String, &'static str> {
    // DOS ends a file with Ctrl-Z, and C programs with NUL.
    let text = text.trim_end_matches(['\x1a', '\0']);
    if text.contains('\0') {
        return Err(NOT_TEXT);
    }
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

/// The text as it was written, and the encoding that it was read in. A byte-order mark wins over
/// the guess, which `domain` tilts towards the encodings of one country.
pub fn characters<'a>(bytes: &'a [u8], domain: Option<&[u8]>) -> (Cow<'a, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    let guess = detector.guess(domain, true);
    let (text, encoding, _) = unmarked_utf16(bytes).unwrap_or(guess).decode(bytes);
    (text, encoding)
}

/// The detector knows no UTF-16. In UTF-16, every digit and separator has a NUL beside it, and the
/// side that it is on tells the byte order.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = bytes.as_chunks::<2>();
    let is_text = |byte: u8| byte.is_ascii_digit() || b"\r\n\t ,;".contains(&byte);
    let little = pairs.iter().filter(|&&[low, high]| is_text(low) && high == 0).count();
    let big = pairs.iter().filter(|&&[high, low]| is_text(low) && high == 0).count();
    // One such pair may be a stray NUL in some other encoding.
    if little.max(big) <= 1 {
        return None;
    }
    Some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// The ASCII that a character stands for. Not NFKC, which would read `1²` as twelve.
fn plain(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '！'..='～' => char::from_u32(u32::from(c) - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '−' => Some('-'),
        '“' | '”' => Some('"'),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        _ => Some(c),
    }
}
