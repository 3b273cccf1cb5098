//! Everything a client is shown, as text or as JSON. Both are made from the same facts.

mod countdown;
pub(crate) mod editing;
pub(crate) mod ending;
mod entry;
pub(crate) mod help;
pub(crate) mod host;
pub(crate) mod invitation;
pub(crate) mod lists;
pub(crate) mod lobby;
pub(crate) mod mssp;
mod output;
mod page;
pub(crate) mod quest;
pub(crate) mod replay;
pub(crate) mod rivals;
pub(crate) mod spreadsheet;
pub(crate) mod stats;
pub(crate) mod submission;
pub(crate) mod watching;
pub(crate) mod zero;

use serde::Serialize;

pub(crate) use countdown::Countdown;
pub(crate) use entry::{Entry, EntryKind, Role, SeenSeat, TableScene, Teller, write_events};
pub(crate) use output::Output;
pub(crate) use page::{Ink, Page, Row, Style, WIDTHS};
pub(crate) use rivals::Receipt;

/// The `topic` of a JSON `info`. These words are public: add to them, and never rename one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Welcome,
    Lobby,
    Help,
    Rules,
    Games,
    Who,
    Name,
    Labyrinths,
    Boards,
    Game,
    Table,
    Watch,
    Watchers,
    Skipped,
    Status,
    Map,
    Items,
    Row,
    Settings,
    Resume,
    Unfinished,
    Account,
    Password,
    Scores,
    History,
    Replay,
    Race,
    Races,
    Podium,
    Latecomer,
    Removed,
    Invitation,
    Invited,
    Block,
    Hint,
    Review,
    Daily,
    File,
    Submission,
    Submissions,
    Withdrawn,
    Results,
    Host,
    Whois,
    Bans,
    Stats,
    Goodbye,
    Order,
    Token,
    Link,
    Ending,
}

#[cfg(test)]
mod tests {
    use strum::{IntoEnumIterator, VariantNames};

    use super::Topic;
    use crate::games::{quest, rivals, zero};
    use protocol::Code;

    /// The words in the first column of the table under a heading of the bots' manual.
    fn documented(heading: &str) -> Vec<String> {
        let manual = include_str!("../../docs/bots.md");
        let section = manual.split_once(heading).unwrap().1.split("\n#").next().unwrap();
        let cells =
            section.lines().filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
        let words = cells.flat_map(|cell| cell.split(", "));
        sorted(words.map(|word| word.trim_matches('`').to_owned()))
    }

    fn sorted(words: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
        let mut words: Vec<String> = words.into_iter().map(Into::into).collect();
        words.sort();
        words
    }

    fn word(value: impl serde::Serialize) -> String {
        serde_json::to_string(&value).unwrap().replace('"', "")
    }

    #[test]
    fn the_manual_lists_exactly_the_words_that_are_sent() {
        assert_eq!(documented("## Error codes"), sorted(Code::iter().map(word)));
        assert_eq!(documented("## Info topics"), sorted(Topic::iter().map(word)));
        assert_eq!(documented("## Quest events"), sorted(quest::Event::VARIANTS.to_vec()));
        assert_eq!(documented("## Rivals events"), sorted(rivals::Event::VARIANTS.to_vec()));
        assert_eq!(documented("## Board events"), sorted(zero::Event::VARIANTS.to_vec()));
    }
}
