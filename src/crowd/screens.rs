//! The count of the votes, how each one ended, and the chance that watchers are shown.

use games::quest::{Advice, Move};
use games::words::{count, list};
use protocol::{Chance, Phase, Topic, Votes};

use crate::screens::{Entry, Ink, Output, Viewpoint};

/// The leaders that a count names. A bot gets all.
const MOVES_NAMED: usize = 4;
const BAR_WIDTH: usize = 20;

/// `'east' 3, 'north' 1`
fn counts_in_words(counts: impl Iterator<Item = (String, usize)>) -> String {
    let named = counts.take(MOVES_NAMED).map(|(line, count)| format!("'{line}' {count}"));
    Vec::from_iter(named).join(", ")
}

/// Why a move was made, when it had the most votes.
pub(super) fn won(counts: &[(Move, usize)]) -> String {
    match counts {
        [(mv, votes)] => format!("The vote goes to '{mv}', with {}.", count(*votes, "vote")),
        _ => {
            let counts = counts.iter().map(|(mv, count)| (mv.to_string(), *count));
            format!("The vote is decided: {}.", counts_in_words(counts))
        }
    }
}

/// Why the computer made a move: to break a tie, or because no one voted.
pub(super) fn chosen(Advice { mv, reason }: &Advice, tied: &[Move]) -> String {
    if tied.is_empty() {
        return format!("The computer picks '{mv}'. {reason}");
    }
    let tied = list(tied.iter().take(MOVES_NAMED).map(|mv| format!("'{mv}'")), "and");
    format!("{tied} are tied, so the computer picks '{mv}'. {reason}")
}

pub(crate) fn draw_votes(out: &mut Output, votes: Votes) {
    let mut text = String::new();
    if let Some(own) = &votes.own
        && !out.is_news
    {
        text += &format!("You vote '{own}'. ");
    }
    if votes.votes.is_empty() {
        text += "No votes yet.";
    } else {
        let counts = votes.votes.iter().map(|it| (it.r#move.clone(), it.count));
        text += &format!("Votes: {}.", counts_in_words(counts));
    }
    let cast: usize = votes.votes.iter().map(|it| it.count).sum();
    match votes.seconds_left {
        Some(left) if votes.held => {
            text += &format!(
                " It is held for {}, or until 'hold off'.",
                count(left.ceil() as u64, "second")
            );
        }
        _ if cast > 0 && cast == votes.voters => {}
        Some(left) => text += &format!(" {} left.", count(left.ceil() as u64, "second")),
        None => text += " The vote closes when all have voted.",
    }
    out.tell(Topic::Votes(votes), text);
}

pub(super) fn draw_abstention(out: &mut Output, votes: Votes) {
    out.tell(Topic::Votes(votes), "Votes now close without you, until you cast one.");
}

pub(crate) fn draw_chance(out: &mut Output, chance: Chance, phase: Phase) {
    let Chance { percent, swing, .. } = chance;
    // The ending speaks for itself.
    if phase == Phase::Over && !out.style.json {
        return;
    }
    out.info(Topic::Chance(chance), |page| {
        let (ink, remark) = match swing {
            Some(points @ 1..) => (Ink::Good, format!(" Up {points} points!")),
            Some(points) => (Ink::Bad, format!(" Down {} points!", -points)),
            None => (Ink::Plain, String::new()),
        };
        if page.is_small() || page.style.reader || page.style.json {
            return page.say_in(ink, format!("Chance of delivery: {percent}%.{remark}"));
        }
        page.put_in(Ink::Strong, "Chance   ");
        let bar = chance_bar(percent);
        page.line(page.ink(ink, format_args!("{bar} {percent}% to deliver.{remark}")));
    });
}

/// `[#######-------------]`
fn chance_bar(percent: u8) -> String {
    let filled = (usize::from(percent) * BAR_WIDTH + 50) / 100;
    format!("[{:-<BAR_WIDTH$}]", "#".repeat(filled))
}

pub(super) fn draw_glance(out: &mut Output, entry: &Entry, watchers: usize) {
    let table = &entry.scene;
    let topic =
        Topic::Glance { scene: Box::new(table.to_json()), events: entry.events(), watchers };
    out.info(topic, |page| {
        table.frame.draw(page, table, Viewpoint::Watcher);
        page.say("This is the house's quest. 'watch house' follows it, and gives you a vote.");
    });
}
