//! Keeps a password that was typed at the wrong moment out of the reply, and out of the history.

use games::words::nearest;
use net::Cue;

use super::args::first_word;
use super::{Command, Handler, find, known};
use crate::identity::secret::Password;
use crate::session::{Client, CommandResult};

const NOT_SHOWN: &str = "That is not a command, and is not shown in case it was a password. No password is being asked for now.";
/// A paste for `register` holds the password twice.
const LINES_THAT_MAY_BE_PASSWORDS: u8 = 2;

/// Hides `line` from the refusal in `done`, if it may be a password. `was_asked_for`: it was typed at a password's prompt.
pub(super) fn hide_stray_password(
    client: &mut Client,
    line: &str,
    was_asked_for: bool,
    done: CommandResult,
) -> CommandResult {
    if was_asked_for {
        // The password may be sent again, from habit or from a paste.
        client.lines_that_may_be_passwords = LINES_THAT_MAY_BE_PASSWORDS;
        return done;
    }
    if done.is_ok() && client.dialog.is_none() {
        if !line.trim().is_empty() {
            client.lines_that_may_be_passwords = 0;
        }
        return done;
    }
    let suspect_lines = std::mem::take(&mut client.lines_that_may_be_passwords);
    let (word, text) = first_word(line.trim());
    let asks = |command: &&Command| matches!(command.run, Handler::Asks(_));
    match find(client, word) {
        Some(command) if asks(&command) => {
            client.lines_that_may_be_passwords = LINES_THAT_MAY_BE_PASSWORDS;
            // What follows `login` may be a password typed in place of the name.
            let has_extra_words =
                text.split_whitespace().count() >= command.usage.split(' ').count();
            if has_extra_words || (command.name() == "login" && !text.is_empty()) {
                client.out.cue = Some(Cue::Secret);
            }
        }
        Some(_) => {}
        None if suspect_lines > 0 && Password::new(line).check_strength().is_ok() => {
            client.out.cue = Some(Cue::Secret);
            client.lines_that_may_be_passwords = suspect_lines - 1;
            return done.map_err(|refusal| refusal.code.because(NOT_SHOWN));
        }
        // A slip in the command, as in `lgoin ada PASSWORD`.
        None if text.contains(' ')
            && nearest(word, known(client).filter(asks).map(Command::name)).is_some() =>
        {
            client.out.cue = Some(Cue::Secret);
        }
        None => {}
    }
    done
}
