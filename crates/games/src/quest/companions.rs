//! Reads a typed line as those who come along with the hobbit.

use protocol::{Code, Refusal};

use super::vocabulary::{SMALL_TALK, folk};
use super::{Folk, MAX_COMPANIONS, MemberId};
use crate::words::{nearest, quote, split};

pub(crate) const DEFAULT_COMPANIONS: [Folk; 3] = [Folk::Elf, Folk::Dwarf, Folk::Dwarf];
const PARTY_FORMS: &str =
    "Type up to three elves or dwarves, such as 'elf dwarf dwarf', or 'none'.";

/// Reads `elf dwarf`, `e,d,d`, `2 elves 1 dwarf` or `none`, in lower case.
pub(super) fn read_companions(line: &str) -> Result<Vec<Folk>, Refusal> {
    let others = Vec::from_iter(split(line).filter(|word| *word != "hobbit"));
    if matches!(others[..], ["none" | "nobody" | "alone" | "0"]) {
        return Ok(Vec::new());
    }
    let mut companions = Vec::new();
    let is_filler =
        |word: &&str| SMALL_TALK.contains(word) || ["+", "&", "bring", "want"].contains(word);
    let mut words = split(line).filter(|word| !is_filler(word)).peekable();
    if words.peek().is_none() {
        return Err(Code::BadParty
            .because("No companion was named.")
            .advise_only(format!("Who comes along? {PARTY_FORMS}")));
    }
    while let Some(word) = words.next() {
        let (how_many, kind) = match how_many(word) {
            Some(number) => (number, words.next()),
            None => (1, Some(word)),
        };
        let kind = kind.ok_or_else(|| {
            Code::BadParty.because(format!("{} of which kind?", quote(word))).advise(PARTY_FORMS)
        })?;
        match folk(kind).or_else(|| Some(MemberId::try_from(kind.to_owned()).ok()?.folk)) {
            Some(Folk::Hobbit) => {}
            Some(_) if how_many > MAX_COMPANIONS - companions.len() => return Err(party_too_big()),
            Some(folk) => companions.extend(std::iter::repeat_n(folk, how_many)),
            None => {
                let near = nearest(kind, ["elf", "dwarf", "elves", "dwarves"]);
                return Err(Code::BadParty
                    .unknown_word(format!("{} is neither an elf nor a dwarf.", quote(kind)))
                    .suggest(near)
                    .advise(PARTY_FORMS));
            }
        }
    }
    Ok(companions)
}

pub(super) fn party_too_big() -> Refusal {
    Code::BadParty.because("Only three can come with the hobbit.").advise(PARTY_FORMS)
}

fn how_many(word: &str) -> Option<usize> {
    match word {
        "a" | "an" | "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        _ => word.parse().ok(),
    }
}
