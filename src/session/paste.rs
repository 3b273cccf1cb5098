//! A file that is arriving line by line, at `file> `.

use protocol::{Code, Refusal};

use crate::catalog::Title;

/// Room for the largest submission, with a long remark on every line.
pub(crate) const MAX_PASTED_BYTES: usize = 64 << 10;

/// It reads to the closing dot even after an error, or the remaining lines would run as commands.
pub(crate) struct Paste {
    /// Its title and its text so far, until something refuses it.
    file: Result<(Title, String), Refusal>,
    lines: usize,
}

impl Paste {
    pub(crate) fn new(title: Result<Title, Refusal>) -> Self {
        Self { file: title.map(|title| (title, String::new())), lines: 0 }
    }

    pub(crate) fn push(&mut self, line: &str) {
        self.lines += 1;
        match &mut self.file {
            Ok((_, text)) if text.len() + line.len() < MAX_PASTED_BYTES => {
                text.extend([line, "\n"]);
            }
            Ok(_) => {
                self.file = Err(Code::BadFile.because(format!(
                    "That is over {} KiB, the most for a submission, so it was not stored.",
                    MAX_PASTED_BYTES >> 10
                )));
            }
            Err(_) => {}
        }
    }

    /// Fails the whole paste. Without the line, the file could still parse, as the wrong course.
    pub(crate) fn lose_line(&mut self) {
        self.lines += 1;
        if self.file.is_ok() {
            self.file = Err(Code::LineTooLong
                .because(format!("Line {} was too long, so nothing was stored.", self.lines))
                .advise("Put each row on a line of its own."));
        }
    }

    pub(crate) fn finish(self) -> Result<(Title, String), Refusal> {
        self.file
    }
}
