//! Reads a config file, or says which of its lines is wrong.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::Config;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_QUOTED_CHARS: usize = 100;

impl Config {
    /// Reads a TOML file. A key that it lacks has its default.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let length = read.with_context(|| format!("cannot read {name}"))?;
        ensure!((length as u64) < MAX_FILE_BYTES, "{name} is over 1 MiB, so it is no config file");
        // Windows editors add a byte-order mark, and some save as UTF-16.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let fault_at = |offset, cause: &str| {
            let (number, line) = line_at(&text, offset);
            anyhow!("{name}:{number}: {cause}\n  line {number}: {line}")
        };
        // The encoding is not guessed, since a wrong guess at `data_dir` would hide every game.
        if is_malformed && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
            return Err(fault_at(offset, "this is not UTF-8: save the file again as UTF-8"));
        }
        toml::from_str(&text)
            .map_err(|error| fault_at(error.span().map_or(0, |span| span.start), error.message()))
    }
}

/// The number of the line that holds this byte, and as much of that line as a message can quote.
fn line_at(text: &str, offset: usize) -> (usize, String) {
    let above = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(above).unwrap_or_default();
    (above + 1, line.chars().take_while(|&c| c != '\r').take(MAX_QUOTED_CHARS).collect())
}
