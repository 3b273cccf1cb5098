//! The plain words that people type, each with the line that it stands for at some prompts.
//!
//! A phrase is a whole line. None stands for `hint` or `undo`, which unrank a game.

use std::collections::HashMap;
use std::sync::LazyLock;

use protocol::Phase;
use protocol::Prompt::{self, Again, Fight, Lobby, Order, Party, Replay, Wait, Watch, Way, Zero};

use super::args::{first_word, lower_case};
use crate::client::Client;

const ANYWHERE: &[Prompt] = &[Lobby, Party, Fight, Way, Zero, Again, Order, Watch, Wait, Replay];
const PLAYING: &[Prompt] = &[Party, Fight, Way, Zero, Again, Order];
const IN_A_CAVE: &[Prompt] = &[Fight, Way, Order];
const ENTER: &str = "";

#[rustfmt::skip]
const PHRASES: &[(&[Prompt], &str, &[&str])] = &[
    (ANYWHERE, "help", &["help me", "help please", "please help", "commands", "options", "what",
        "what now", "now what", "what do i do", "what can i do", "huh", "stuck", "i'm stuck"]),
    (ANYWHERE, "rules", &["how to play", "how do i play", "instructions", "tutorial", "goal"]),
    (ANYWHERE, "rules quest", &["help weapon", "help weapons", "help fight", "help code"]),
    (ANYWHERE, "rules zero", &["help bomb", "help superbomb", "help board"]),
    (ANYWHERE, "look", &["l", "show", "where", "where am i"]),

    (&[Lobby], "look", &["hello", "hi", "hey", "menu", "home", "lobby", "back", "list", "ls"]),
    (&[Lobby], "help", &["h"]),
    (&[Lobby], "quit", &["q", "bye", "goodbye"]),
    (&[Lobby], "quest", &["fellowship", "fellowship of code"]),
    (&[Lobby], "zero", &["set all to zero"]),
    (&[Lobby], "rivals", &["rival"]),
    (&[Lobby], "resume", &["continue"]),
    (&[Lobby], "scores", &["score", "leaderboard", "high scores", "highscores"]),

    (PLAYING, "help", &["menu"]),
    (PLAYING, "leave", &["leave game", "leave the game", "lobby"]),
    (PLAYING, "resign", &["give up", "i give up", "surrender"]),
    (&[Party, Order], ENTER, &["enter", "ok", "okay", "yes", "y", "default"]),
    (&[Party], "none", &["no one", "just me", "go alone"]),
    (IN_A_CAVE, "status", &["i", "inv", "inventory", "party", "health", "hp", "damage"]),
    (IN_A_CAVE, "map", &["m", "show map", "look map", "look at map", "look at the map"]),
    (IN_A_CAVE, "look", &["exits", "ways", "search"]),
    (&[Way], ENTER, &["enter", "ok", "okay", "yes", "y", "continue", "go on", "forward", "next"]),
    (&[Way], "go", &["leave cave", "leave the cave", "exit cave", "step out", "go out", "out"]),
    (&[Way, Order], "back", &["come back", "turn back", "turn around"]),

    (&[Zero, Again], "look", &["board", "grid", "show board", "show the board"]),
    (&[Zero, Again], "items", &["superbombs", "show bombs", "list", "shapes"]),
    (&[Zero, Again], "restart", &["reset", "start over", "start again", "try again", "retry"]),
    (&[Again], "yes", &["again", "play again", "play", "yeah", "yep", "sure", "ok", "okay",
        "yes please"]),
    (&[Again], "no", &["nope", "nah", "no thanks"]),

    (&[Watch, Replay], "leave", &["stop", "done", "q", "menu", "lobby"]),
    (&[Watch], "leave", &["back", "stop watching"]),
    (&[Replay], ENTER, &["next", "n", "forward", "step", "enter", "continue"]),
    (&[Replay], "back", &["previous", "prev", "p", "b", "go back"]),
    (&[Replay], "0", &["first", "start", "restart"]),
    (&[Replay], "end", &["last"]),
];

type Meaning = (&'static [Prompt], &'static str);

/// The same by phrase, since every line is looked up.
static MEANINGS: LazyLock<HashMap<&str, Vec<Meaning>>> = LazyLock::new(|| {
    let mut meanings: HashMap<_, Vec<_>> = HashMap::new();
    for &(prompts, meaning, phrases) in PHRASES {
        for &phrase in phrases {
            meanings.entry(phrase).or_default().push((prompts, meaning));
        }
    }
    meanings
});

/// Whatever follows these, all that there is to see is on the screen.
const LOOKING: &[&str] = &["look", "examine"];

/// At `wait>`, for the one who may start what is gathering.
const STARTING: &[&str] = &["begin", "go", "play", "ready", "start game", "start the game"];

/// The line that `line` stands for, or else `line` itself.
pub(super) fn meaning<'a>(client: &Client, line: &'a str) -> &'a str {
    // Our screens put what can be typed in quotes, and some people type those too.
    let unquoted = |mark| line.strip_prefix(mark)?.strip_suffix(mark);
    let line = ['\'', '"', '`'].into_iter().find_map(unquoted).unwrap_or(line).trim();
    let (prompt, bare) = (client.place.prompt(), line.trim_end_matches(['.', '!', '?']));
    let said = &*lower_case(bare);
    if prompt == Wait && may_start(client) && STARTING.contains(&said) {
        return "start";
    }
    match MEANINGS
        .get(said)
        .and_then(|all| all.iter().find(|(prompts, _)| prompts.contains(&prompt)))
    {
        Some((_, meaning)) => meaning,
        None if LOOKING.iter().any(|it| it.eq_ignore_ascii_case(first_word(bare).0)) => "look",
        // `help!` is `help`, but what follows a command is left as it was typed.
        None if !bare.is_empty() && !bare.contains(' ') => bare,
        None => line,
    }
}

/// After a hint, these play it.
pub(super) fn is_assent(line: &str) -> bool {
    const ASSENT: &[&str] = &["ok", "okay", "yes", "y", "sure", "do it", "do that", "play it"];
    ASSENT.iter().any(|it| it.eq_ignore_ascii_case(line.trim_end_matches(['.', '!'])))
}

pub(super) fn may_start(client: &Client) -> bool {
    client.place.seat().is_some_and(|seat| {
        let scene = &seat.cursor.current.scene;
        scene.phase == Phase::Wait && scene.is_turn_of(seat.player)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_has_two_meanings_at_one_prompt() {
        for prompt in ANYWHERE {
            let rows = PHRASES.iter().filter(|(prompts, ..)| prompts.contains(prompt));
            let mut seen = std::collections::HashSet::new();
            for phrase in rows.flat_map(|(.., phrases)| *phrases) {
                assert!(seen.insert(phrase), "{phrase} at {prompt:?}");
            }
        }
    }
}
