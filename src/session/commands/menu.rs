//! Choosing a game in the lobby without its command: `1`, `play zero`, or just `spark`.

use games::{Level, scored_kinds};
use protocol::{Code, Kind, Refusal};

use super::args::first_word;
use crate::session::Client;
use crate::session::screens::MENU;

/// What may come before the name of a game.
const PLAYING: &[&str] = &[
    "play", "start", "begin", "go", "new", "game", "a", "the", "i", "want", "to", "let", "me",
    "let's", "lets", "please",
];

/// Other words for a game.
const NICKNAMES: [(Kind, &[&str]); 2] = [
    (Kind::Quest, &["quest", "adventure", "labyrinth", "maze"]),
    (Kind::Zero, &["zero", "puzzle", "number puzzle", "numbers", "number game", "board"]),
];

/// `puzzle`, or `hard quest`.
fn described(text: &str) -> Option<String> {
    let (first, rest) = first_word(text);
    let (level, game) =
        if first.parse::<Level>().is_ok() { (Some(first), rest) } else { (None, text) };
    let is_it = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(game));
    let (kind, _) = NICKNAMES.into_iter().find(|(_, names)| is_it(names))?;
    Some(level.map_or(kind.to_string(), |level| format!("{kind} new {level}")))
}

/// The command that a line in the lobby comes to, if it is a choice of game.
/// One that names no game brings the menu back.
pub(super) fn choice(client: &Client, line: &str) -> Result<Option<String>, Refusal> {
    let mut rest = line;
    while PLAYING.iter().any(|word| word.eq_ignore_ascii_case(first_word(rest).0)) {
        rest = first_word(rest).1;
    }
    let courses = client.app.catalog.courses();
    let named = |&kind: &Kind| courses.get(kind, rest).is_some();
    let command = match Vec::from_iter(scored_kinds().filter(named))[..] {
        _ if line.is_empty() => return Ok(None),
        _ if rest.is_empty() => "look".into(),
        _ if first_word(rest).0.parse::<Kind>().is_ok() => rest.into(),
        // After a list or a game, a number was likely meant for that.
        _ if let Ok(number @ 1..) = rest.parse::<usize>()
            && let Some((command, _)) = MENU.get(number - 1) =>
        {
            if client.has_menu_in_view {
                (*command).into()
            } else {
                "look".into()
            }
        }
        [] => return Ok(described(rest)),
        [kind] => format!("{kind} {rest}"),
        _ => {
            return Err(Code::Usage
                .because("A labyrinth and a board have that name.")
                .advise(format!("Type 'quest {rest}' or 'zero {rest}'.")));
        }
    };
    Ok(Some(command))
}
