//! What a host is told of their own acts.

use std::net::IpAddr;

use games::words::{count, list, span};
use protocol::{BanRow, Seen, Topic, WayIn, Whois};

use crate::identity::Player;
use crate::identity::secret::ResumeCode;
use crate::ids::GameId;
use crate::names::{Name, to_strings};
use crate::screens::paged::first_few;
use crate::screens::{Ink, Output, Paged, Row};

pub(crate) fn draw_whois(out: &mut Output, whois: &Whois) {
    let Whois { player, account, host, muted, banned, earlier_names, neighbours, .. } = whois;
    out.info(Topic::Whois(whois.clone()), |page| {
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
        page.say(if connected {
            format!("Here for {}, by {by}, from {address}.", span(seconds))
        } else {
            format!("Left {} ago. Came by {by}, from {address}.", span(seconds))
        });
        page.say(match whois.neighbours_total {
            0 => "No one else is here from that address.".into(),
            total => format!("Also here from that address: {}.", first_few(neighbours, total)),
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
        text += &format!(" That has dropped {} too.", first_few(dropped, dropped.len()));
    } else if address.is_none() && !player.account {
        text += " They can come back as a new guest.";
    }
    out.tell(Topic::Ban { player: name.to_string(), address, dropped: to_strings(dropped) }, text);
}

pub(crate) fn draw_recode(out: &mut Output, guest: &Player, code: ResumeCode, games: &[GameId]) {
    let name = &guest.name;
    let number = Name::guest(guest.id);
    let who = if *name == number { name.to_string() } else { format!("{name} ({number})") };
    let text = format!(
        "{who} can now come back with 'resume {code}', to {}. Their old code no longer works.",
        count(games.len(), "unfinished game")
    );
    out.tell(
        Topic::Recode {
            player: name.to_string(),
            code: code.to_string(),
            games: games.iter().map(|game| game.0).collect(),
        },
        text,
    );
}

pub(crate) fn draw_bans(out: &mut Output, bans: &Paged<BanRow>) {
    out.info(Topic::Bans { bans: bans.rows.clone(), more: bans.more }, |page| {
        bans.draw(page, "bans", &["name", "is", "address"], "No one is banned.", ban_row);
        if !bans.rows.is_empty() {
            page.say_in(Ink::Faint, "'unban NAME' lifts one.");
        }
    });
}

fn ban_row(BanRow { player, account, address }: &BanRow) -> Row {
    let is = if *account { "an account" } else { "a guest" };
    let with = address.map_or(String::new(), |address| format!(", with the address {address}"));
    let address = address.map_or("-".into(), |address| address.to_string());
    Row {
        sentence: format!("{player}, {is}, is banned{with}."),
        cells: vec![player.to_string(), is.into(), address],
    }
}
