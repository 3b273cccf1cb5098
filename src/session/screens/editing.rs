//! What is said about the line editor.

use net::{Editing, Terminal};

use crate::screens::{Ink, Output};

/// Ctrl-C ends most programs, but with the editor it only drops the line.
pub(crate) fn draw_way_out(out: &mut Output, terminal: Terminal) {
    if matches!(terminal.editing, Editing::On | Editing::Always) {
        out.prose(|page| page.say_in(Ink::Faint, "To disconnect, type 'quit' or press Ctrl-D."));
    }
}

/// The words that Tab could not choose between.
pub(crate) fn draw_choices(out: &mut Output, words: &[String]) {
    const MAX_SHOWN: usize = 60;
    let more = if words.len() > MAX_SHOWN { " ..." } else { "" };
    let shown = words[..words.len().min(MAX_SHOWN)].join("  ");
    out.prose(|page| page.say_in(Ink::Faint, shown + more));
}
