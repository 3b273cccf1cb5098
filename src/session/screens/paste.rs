//! Asking for a file.

use protocol::{Refusal, Topic};

use crate::screens::{Ink, Output};

/// `refusal` is what the command will come to, whatever the file.
pub(crate) fn draw_request(
    out: &mut Output,
    what: &str,
    refusal: Option<&Refusal>,
    max_bytes: usize,
) {
    out.info(Topic::File { refusal: refusal.map(Into::into), most_bytes: max_bytes }, |page| {
        match refusal {
            None => page.say(format!("Paste {what}. Then type a line with only a dot, '.'.")),
            Some(refusal) => {
                page.say_in(Ink::Warning, refusal.to_string());
                page.say(
                "Whatever you paste now is dropped. Type a line with only a dot, '.', to go on.",
            );
            }
        }
    });
}

pub(crate) fn draw_reminder(out: &mut Output) {
    out.tell(
        Topic::FileNote,
        "No command works here. A line with only a dot, '.', ends the file. \
         If the line before it is 'cancel', the file is dropped.",
    );
}

/// A terminal shows a whole paste before its prompts, which then pile up on one line.
pub(crate) fn end_the_prompts(out: &mut Output) {
    out.prose(|page| page.end_line());
}
