//! What a host is told of their own acts, and the mark by which others know a host.

use std::net::IpAddr;

use serde_json::json;

use super::{Ink, Output, Topic};
use crate::identity::secret::ResumeCode;
use crate::identity::{Name, Player};
use crate::model::{CourseName, GameId, Reloaded, Seen, WayIn, Whois};
use crate::util::words::{count, list, span};

/// Of any list of files or people. JSON has the rest.
const MAX_SHOWN: usize = 20;

/// No name has a space or a bracket in it, so no one else can wear this.
pub(super) fn marked(name: &Name, is_host: bool) -> String {
    if is_host { format!("{name} (host)") } else { name.to_string() }
}

/// The first few of `total` things.
fn some(things: impl IntoIterator<Item = impl ToString>, total: usize) -> String {
    let shown = things.into_iter().take(MAX_SHOWN).map(|thing| thing.to_string());
    let rest = (total > MAX_SHOWN).then(|| format!("{} more", total - MAX_SHOWN));
    list(shown.chain(rest), "and")
}

pub(crate) fn draw_whois(out: &mut Output, whois: &Whois) {
    let Whois { player, account, host, muted, banned, earlier_names, neighbours, .. } = whois;
    out.info(Topic::Whois, whois, |page| {
        let standing = [
            (*host, "a host"),
            (*account && !host, "an account"),
            (!account, "a guest"),
            (*muted, "muted"),
            (*banned, "banned"),
        ];
        let standing = standing.into_iter().filter(|(is_so, _)| *is_so).map(|(_, word)| word);
        page.say_in(Ink::Strong, format!("{player} is {}.", list(standing, "and")));
        if !earlier_names.is_empty() {
            page.say(format!("Earlier: {}.", list(earlier_names, "and")));
        }
        let Some(Seen { connected, address, way_in, seconds }) = whois.seen else {
            return page.say("Not here of late, so their address is unknown.");
        };
        let by = match way_in {
            WayIn::Telnet => "nc or telnet",
            WayIn::Ssh => "SSH",
            WayIn::Web => "the page",
            WayIn::Tls => "TLS",
        };
        page.say(match connected {
            true => format!("Here for {}, by {by}, from {address}.", span(seconds)),
            false => format!("Left {} ago. Came by {by}, from {address}.", span(seconds)),
        });
        page.say(match whois.neighbours_total {
            0 => "No one else is here from that address.".into(),
            total => format!("Also here from that address: {}.", some(neighbours, total)),
        });
    });
}

/// `dropped` are the others who were at the address.
pub(crate) fn draw_ban(
    out: &mut Output,
    player: &Player,
    address: Option<IpAddr>,
    dropped: &[Name],
) {
    let name = &player.name;
    let mut text = match address {
        Some(address) => format!("{name} is banned, and so is the address {address}."),
        None => format!("{name} is banned. The ban does not cover their address."),
    };
    if !dropped.is_empty() {
        text += &format!(" That has dropped {} too.", some(dropped, dropped.len()));
    } else if address.is_none() && !player.account {
        text += " They can come back as a new guest.";
    }
    out.tell(Topic::Host, json!({ "player": name, "address": address, "dropped": dropped }), text);
}

pub(crate) fn draw_reload(out: &mut Output, reloaded: &Reloaded) {
    let Reloaded { labyrinths, boards, faults, ignored, added, changed, removed, replaced } =
        reloaded;
    out.info(Topic::Host, reloaded, |page| {
        let (labyrinths, boards) = (count(*labyrinths, "labyrinth"), count(*boards, "board"));
        page.say(format!("{labyrinths} and {boards} are on offer."));
        let changes = [
            ("New", added),
            ("Changed", changed),
            ("Gone", removed),
            ("Your files replace these built-in ones", replaced),
        ];
        for (label, courses) in changes.into_iter().filter(|(_, courses)| !courses.is_empty()) {
            let names =
                courses.iter().map(|CourseName { kind, name }| format!("{} {name}", kind.ground()));
            page.say(format!("{label}: {}.", some(names, courses.len())));
        }
        if !ignored.is_empty() {
            let files = some(ignored, ignored.len());
            page.say_in(
                Ink::Warning,
                format!(
                    "Skipped {files}: only .txt and .csv files are read. Save a spreadsheet as CSV."
                ),
            );
        }
        if !faults.is_empty() {
            let skipped = count(faults.len(), "file");
            page.say(format!("Skipped {skipped}. 'questline check' shows all of a file's faults."));
        }
        for fault in faults.iter().take(MAX_SHOWN) {
            page.wrap(Ink::Warning, "  ", "    ", fault);
        }
    });
}

pub(crate) fn draw_recode(out: &mut Output, guest: &Player, code: ResumeCode, games: &[GameId]) {
    let (name, number) = (&guest.name, Name::guest(guest.id));
    let who = if *name == number { name.to_string() } else { format!("{name} ({number})") };
    let text = format!(
        "{who} can now come back with 'resume {code}', to {}. Their old code no longer works.",
        count(games.len(), "unfinished game")
    );
    out.tell(
        Topic::Host,
        json!({ "player": name, "code": code.to_string(), "games": games }),
        text,
    );
}
