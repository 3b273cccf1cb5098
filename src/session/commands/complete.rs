//! Tab: finishes a command, one of its arguments, or a move that is on offer.

use games::{scored_kinds, spec};
use net::Cue;
use protocol::{Kind, Phase};

use super::args::first_word;
use super::available::Availability;
use super::{Command, find, known};
use crate::screens::Viewpoint;
use crate::session::{Client, screens};

/// `typed` is all that stands before the cursor.
pub(crate) fn complete(client: &mut Client, typed: &str) {
    let (earlier, begun) = typed.split_at(typed.trim_end_matches(|c| c != ' ').len());
    let mut words = candidates(client, earlier.trim());
    words.retain(|word| rest_of(word, begun).is_some());
    words.sort();
    words.dedup();
    let rests: Vec<&str> = words.iter().filter_map(|word| rest_of(word, begun)).collect();
    match rests.iter().copied().reduce(shared_start) {
        Some(rest) if rests.len() == 1 => client.out.cue = Some(Cue::Insert(format!("{rest} "))),
        Some("") => {
            screens::editing::draw_choices(&mut client.out, &words);
            client.prompt_again();
        }
        Some(shared) => client.out.cue = Some(Cue::Insert(shared.into())),
        None => {}
    }
}

fn rest_of<'a>(word: &'a str, begun: &str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(begun.len())?;
    if start.to_lowercase() == begun.to_lowercase() { Some(rest) } else { None }
}

fn shared_start<'a>(one: &'a str, other: &str) -> &'a str {
    let same = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &one[..same.map(|(c, _)| c.len_utf8()).sum()]
}

/// Every word that may follow the `earlier` ones.
fn candidates(client: &Client, earlier: &str) -> Vec<String> {
    match find(client, first_word(earlier).0) {
        Some(command) if command.name() == "vote" => {
            moves(client, earlier.eq_ignore_ascii_case("vote"))
        }
        Some(command) => arguments(client, command, earlier),
        None if earlier.is_empty() => {
            commands(client).into_iter().chain(moves(client, true)).collect()
        }
        None => moves(client, false),
    }
}

fn commands(client: &Client) -> Vec<String> {
    let listed =
        known(client).filter(|command| command.availability(client) == Availability::Listed);
    listed.map(|command| command.name().into()).collect()
}

/// Read from the command's usage, where a word in capitals stands for a list.
fn arguments(client: &Client, command: &Command, earlier: &str) -> Vec<String> {
    let wanted = first_word(command.usage).1;
    let given = first_word(earlier).1;
    let courses = client.app.catalog.courses();
    let names = |kind| courses.names(kind).map(String::from).collect::<Vec<_>>();
    let expand = |word: &str| match (word, command.name()) {
        ("NAME", "race") => {
            let kind = first_word(given).0.parse().ok();
            kind.and_then(|kind| spec(kind).courses_of).map(names).unwrap_or_default()
        }
        // Only a keyword may come after the first argument.
        _ if !given.is_empty() && word.contains(char::is_uppercase) => Vec::new(),
        ("LABYRINTH", _) => names(Kind::Quest),
        ("BOARD", _) => names(Kind::Zero),
        ("NAME", "scores") => scored_kinds().flat_map(names).collect(),
        ("NAME", "name" | "register" | "login" | "submit" | "withdraw") => Vec::new(),
        ("NAME" | "PLAYER", _) => client.app.identities.online.chosen_names(),
        ("COMMAND", _) => commands(client),
        _ if word.contains(char::is_uppercase) => Vec::new(),
        _ => vec![word.into()],
    };
    let is_unused = |choice: &&str| {
        !choice
            .split(['[', ']', '|'])
            .any(|word| given.split(' ').any(|it| !it.is_empty() && it == word))
    };
    let words =
        wanted.split(' ').filter(is_unused).flat_map(|choice| choice.split(['[', ']', '|']));
    words.filter(|word| !word.is_empty()).flat_map(expand).collect()
}

/// The words of the moves that this client could make now, or vote for.
fn moves(client: &Client, is_first_word: bool) -> Vec<String> {
    match client.place.showing() {
        Some((entry, Viewpoint::Seat(seat))) if entry.scene.phase != Phase::Wait => {
            entry.scene.frame.completions(seat, is_first_word)
        }
        Some((entry, _)) if client.place.vote_prompt().is_some() => {
            entry.scene.frame.completions(0, is_first_word)
        }
        _ => Vec::new(),
    }
}
