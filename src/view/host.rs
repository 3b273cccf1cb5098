//! What a host is told of their own acts.

use std::net::IpAddr;

use serde_json::json;

use super::{Ink, Output, Topic};
use crate::model::GameId;
use crate::player::secret::ResumeCode;
use crate::player::{Name, Player};
use crate::util::words::count;

/// The rest of the bad files are in the log.
const FAULTS_SHOWN: usize = 20;

pub(crate) fn draw_ban(out: &mut Output, player: &Player, address: Option<IpAddr>, own: IpAddr) {
    let name = &player.name;
    let mut text = match address {
        Some(address) => format!(
            "{name} is banned, and so is the address {address}: no one who shares it can connect anew."
        ),
        None => format!("{name} is banned. The ban does not cover their address."),
    };
    if address == Some(own) {
        text +=
            &format!(" That is your address too: 'questline admin unban {name}' lets you back in.");
    } else if address.is_none() && !player.account {
        text += " They can come back as a new guest.";
    }
    out.note(Topic::Host, text);
}

pub(crate) fn draw_reload(out: &mut Output, labyrinths: usize, boards: usize, faults: &[String]) {
    let facts = json!({ "labyrinths": labyrinths, "boards": boards, "faults": faults });
    out.info(Topic::Host, facts, |page| {
        let (labyrinths, boards) = (count(labyrinths, "labyrinth"), count(boards, "board"));
        page.say(format!("{labyrinths} and {boards} are on offer."));
        if !faults.is_empty() {
            let skipped = count(faults.len(), "file");
            page.say(format!("Skipped {skipped}. 'questline check' shows all of a file's faults."));
        }
        for fault in faults.iter().take(FAULTS_SHOWN) {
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
