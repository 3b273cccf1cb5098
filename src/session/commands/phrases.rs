//! The plain words that people type, each with the line that it stands for at some prompts.
//!
//! A phrase is a whole line. None stands for `hint` or `undo`, which unrank a game.

use std::sync::LazyLock;

use foldhash::HashMap;
use protocol::Prompt::{self, Again, Fight, Lobby, Order, Party, Replay, Wait, Watch, Way, Zero};

use super::args::{first_word, lower_case};
use crate::session::Client;
use Scope::{Anywhere, At, InAGame};

/// The prompts at which a phrase has a meaning.
#[derive(Clone, Copy)]
enum Scope {
    Anywhere,
    InAGame,
    At(&'static [Prompt]),
}

impl Scope {
    fn covers(self, prompt: Prompt) -> bool {
        match self {
            Anywhere => true,
            InAGame => !matches!(prompt, Lobby | Watch | Wait | Replay),
            At(prompts) => prompts.contains(&prompt),
        }
    }
}

const IN_A_CAVE: Scope = At(&[Fight, Way, Order]);
const ENTER: &str = "";

#[rustfmt::skip]
const PHRASES: &[(Scope, &str, &[&str])] = &[
    (Anywhere, "help", &["help me", "help please", "please help", "commands", "options", "what",
        "what now", "now what", "what do i do", "what can i do", "huh", "stuck", "i'm stuck"]),
    (Anywhere, "rules", &["how to play", "how do i play", "instructions", "tutorial", "goal"]),
    (Anywhere, "rules quest", &["help weapon", "help weapons", "help fight", "help code", "help go"]),
    (Anywhere, "rules rivals", &["help forge", "help forges"]),
    (Anywhere, "rules zero", &["help bomb", "help superbomb", "help board"]),
    (Anywhere, "look", &["l", "show", "where", "where am i"]),

    (At(&[Lobby]), "look", &["hello", "hi", "hey", "menu", "home", "lobby", "back", "list", "ls"]),
    (At(&[Lobby]), "help", &["h"]),
    (At(&[Lobby]), "quit", &["q", "bye", "goodbye"]),
    (At(&[Lobby]), "quest", &["fellowship", "fellowship of code"]),
    (At(&[Lobby]), "zero", &["set all to zero"]),
    (At(&[Lobby]), "rivals", &["rival"]),
    (At(&[Lobby]), "resume", &["continue"]),
    (At(&[Lobby]), "scores", &["score", "leaderboard", "high scores", "highscores"]),

    (InAGame, "help", &["menu"]),
    (InAGame, "leave", &["leave game", "leave the game", "lobby"]),
    (InAGame, "resign", &["give up", "i give up", "surrender"]),
    (At(&[Party, Order]), ENTER, &["enter", "ok", "okay", "yes", "y", "default"]),
    (At(&[Party]), "none", &["no one", "just me", "go alone"]),
    (IN_A_CAVE, "status", &["i", "inv", "inventory", "party", "health", "hp", "damage"]),
    (IN_A_CAVE, "map", &["m", "show map", "look map", "look at map", "look at the map"]),
    (IN_A_CAVE, "look", &["exits", "ways", "search"]),
    (At(&[Way]), ENTER, &["enter", "ok", "okay", "yes", "y", "continue", "go on", "forward", "next"]),
    (At(&[Way]), "go", &["leave cave", "leave the cave", "exit cave", "step out", "go out", "out"]),
    (At(&[Way, Order]), "back", &["come back", "turn back", "turn around"]),

    (At(&[Zero, Again]), "look", &["board", "grid", "show board", "show the board"]),
    (At(&[Zero, Again]), "items", &["superbombs", "show bombs", "list", "shapes"]),
    (At(&[Zero, Again]), "restart", &["reset", "start over", "start again", "try again", "retry"]),
    (At(&[Again]), "yes", &["again", "play again", "play", "yeah", "yep", "sure", "ok", "okay",
        "yes please"]),
    (At(&[Again]), "no", &["nope", "nah", "no thanks"]),

    (At(&[Watch, Replay]), "leave", &["stop", "done", "q", "menu", "lobby"]),
    (At(&[Watch]), "leave", &["back", "stop watching"]),
    (At(&[Replay]), ENTER, &["next", "n", "forward", "step", "enter", "continue"]),
    (At(&[Replay]), "back", &["previous", "prev", "p", "b", "go back"]),
    (At(&[Replay]), "0", &["first", "start", "restart"]),
    (At(&[Replay]), "end", &["last"]),
    (At(&[Replay]), "autoplay", &["play", "auto", "go"]),
    (At(&[Replay]), "autoplay off", &["pause"]),
];

type Meaning = (Scope, &'static str);

/// The same by phrase, since every line is looked up.
static MEANINGS: LazyLock<HashMap<&str, Vec<Meaning>>> = LazyLock::new(|| {
    let mut meanings: HashMap<_, Vec<_>> = HashMap::default();
    for &(scope, meaning, phrases) in PHRASES {
        for &phrase in phrases {
            meanings.entry(phrase).or_default().push((scope, meaning));
        }
    }
    meanings
});

/// Whatever follows these, all that there is to see is on the screen.
const LOOKING: &[&str] = &["look", "examine"];

/// Other words for `start`, at `wait>`.
const STARTING: &[&str] = &["begin", "go", "play", "ready", "start game", "start the game"];

/// The line that `line` stands for, or else `line` itself.
pub(crate) fn meaning<'a>(client: &Client, line: &'a str) -> &'a str {
    // Our screens put what can be typed in quotes, and some people type those too.
    let unquoted = |mark| line.strip_prefix(mark)?.strip_suffix(mark);
    let line = ['\'', '"', '`'].into_iter().find_map(unquoted).unwrap_or(line).trim();
    let prompt = client.place.prompt();
    let bare = line.trim_end_matches(['.', '!', '?']);
    let said = &*lower_case(bare);
    if prompt == Wait && client.place.may_start() && STARTING.contains(&said) {
        return "start";
    }
    let at = |prompt| MEANINGS.get(said)?.iter().find(|(scope, _)| scope.covers(prompt));
    // A voter has a player's words first. `back` is one of them, though it has no row here.
    let meaning = match client.place.vote_prompt() {
        Some(_) if said == "back" => None,
        Some(voted_on) => at(voted_on).or_else(|| at(prompt)),
        None => at(prompt),
    };
    match meaning {
        Some((_, meaning)) => meaning,
        None if LOOKING.iter().any(|it| it.eq_ignore_ascii_case(first_word(bare).0)) => "look",
        // `help!` is `help`, but what follows a command is left as it was typed.
        None if !bare.is_empty() && !bare.contains(' ') => bare,
        None => line,
    }
}

/// Whether a line that follows a hint means "play it".
pub(super) fn is_assent(line: &str) -> bool {
    const ASSENT: &[&str] = &["ok", "okay", "yes", "y", "sure", "do it", "do that", "play it"];
    ASSENT.iter().any(|it| it.eq_ignore_ascii_case(line.trim_end_matches(['.', '!'])))
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn no_phrase_has_two_meanings_at_one_prompt() {
        for prompt in Prompt::iter() {
            let rows = PHRASES.iter().filter(|(scope, ..)| scope.covers(prompt));
            let mut seen = std::collections::HashSet::new();
            for phrase in rows.flat_map(|(.., phrases)| *phrases) {
                assert!(seen.insert(phrase), "{phrase} at {prompt:?}");
            }
        }
    }
}
