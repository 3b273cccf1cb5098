//! A file that is arriving line by line, at `file> `.

use protocol::{Code, Refusal, Topic};

use super::screens::paste as screens;
use super::{Client, CommandResult};
use crate::catalog::{self, Title};
use crate::class;
use crate::class::commands::enrol::Upload;

/// What someone types who has not seen that `file> ` takes no commands.
const CALLS_FOR_HELP: [&str; 7] = ["?", "cancel", "exit", "help", "leave", "look", "quit"];

/// A kind of file that can be pasted.
pub(crate) struct FileKind {
    name: &'static str,
    pub max_bytes: usize,
}

/// It has room for the largest, with a long remark on every line.
pub(crate) const SUBMISSION: FileKind =
    FileKind { name: "a labyrinth or a board", max_bytes: 64 << 10 };
/// It has room for the largest in base64.
pub(crate) const CLASS_LIST: FileKind =
    FileKind { name: "a class list", max_bytes: class::list::MAX_BYTES * 3 / 2 };

pub(crate) enum Purpose {
    Submission(Title),
    ClassList(Upload),
}

/// It reads to the closing dot even after an error, or the remaining lines would run as commands.
pub(crate) struct Paste {
    kind: &'static FileKind,
    /// Its purpose and its text so far, until something refuses it.
    file: Result<(Purpose, String), Refusal>,
    lines: usize,
}

/// The file is asked for even if its command is refused, since it may be on its way already.
pub(crate) fn begin(
    client: &mut Client,
    kind: &'static FileKind,
    purpose: Result<Purpose, Refusal>,
) {
    screens::draw_request(&mut client.out, kind.name, purpose.as_ref().err(), kind.max_bytes);
    let file = purpose.map(|purpose| (purpose, String::new()));
    client.paste = Some(Box::new(Paste { kind, file, lines: 0 }));
}

pub(super) async fn take_line(
    client: &mut Client,
    mut paste: Box<Paste>,
    line: &str,
) -> CommandResult {
    let word = line.trim();
    if word != "." {
        if CALLS_FOR_HELP.iter().any(|call| call.eq_ignore_ascii_case(word)) {
            screens::draw_reminder(&mut client.out);
        }
        paste.push(line);
        client.paste = Some(paste);
        return Ok(());
    }
    let (purpose, text) = paste.file?;
    let text = text.trim_end();
    if text.lines().last().is_none_or(|last| last.trim().eq_ignore_ascii_case("cancel")) {
        client.out.tell(Topic::FileNote, "Cancelled, so nothing was stored.");
        return Ok(());
    }
    screens::end_the_prompts(&mut client.out);
    match purpose {
        Purpose::Submission(title) => {
            catalog::commands::submit::take_file(client, title, text).await
        }
        Purpose::ClassList(upload) => class::commands::enrol::take_file(client, upload, text).await,
    }
}

impl Paste {
    fn push(&mut self, line: &str) {
        self.lines += 1;
        let FileKind { name, max_bytes } = *self.kind;
        match &mut self.file {
            Ok((_, text)) if text.len() + line.len() < max_bytes => text.extend([line, "\n"]),
            Ok(_) => {
                self.file = Err(Code::BadFile.because(format!(
                    "That is over {} KiB, the most for {name}, so it was not stored.",
                    max_bytes >> 10
                )));
            }
            Err(_) => {}
        }
    }

    /// Fails the whole paste. Without the line, the file could still be read, and wrongly.
    pub(super) fn lose_line(&mut self) {
        self.lines += 1;
        if self.file.is_ok() {
            self.file = Err(Code::LineTooLong
                .because(format!("Line {} was too long, so nothing was stored.", self.lines))
                .advise("Put each row on a line of its own."));
        }
    }
}
