//! Keeps a password that was typed at the wrong moment out of the reply, and out of the history.

use super::args::first_word;
use super::{Handler, find};
use crate::client::{Client, Done};
use crate::player::secret::Password;
use crate::refusal::Code;
use crate::view::Cue;

/// Looks over what `line` came to. `was_asked_for`: it was typed at a password's prompt.
pub(super) fn keep(client: &mut Client, line: &str, was_asked_for: bool, done: Done) -> Done {
    let was_likely = std::mem::take(&mut client.is_password_likely);
    if done.is_ok() && client.dialog.is_none() {
        return done;
    }
    let (word, text) = first_word(line.trim());
    let asking = find(client, word).filter(|command| matches!(command.run, Handler::Asks(_)));
    if was_asked_for || asking.is_some() {
        // From habit or from a paste, it may well come once more.
        client.is_password_likely = client.dialog.is_none();
        let usual_words = asking.map_or(0, |command| command.usage.split(' ').count() - 1);
        if text.split_whitespace().count() > usual_words {
            client.out.cue = Some(Cue::Secret);
        }
        return done;
    }
    if !was_likely || Password::new(line).check_length().is_err() {
        return done;
    }
    client.out.cue = Some(Cue::Secret);
    done.map_err(|refusal| {
        client.is_password_likely = refusal.code == Code::UnknownCommand;
        refusal.code.because(
            "That did not work, and is not shown in case it was a password. To sign in, type 'login NAME' first.",
        )
    })
}
