//! Word of a gathering, and the line that joins it.

use super::{Ink, Output, Topic};
use crate::games::Kind;
use crate::identity::Name;
use crate::model::{Gathering, Invitation, Occasion};
use crate::util::words::list;

pub(crate) fn draw(out: &mut Output, invitation: &Invitation) {
    let Invitation { from, occasion, to: Gathering { game, kind, name, race } } = invitation;
    let (what, how) = match kind {
        _ if *race => (format!("a race on {name}"), format!("'join {game}'")),
        Kind::Rivals => ("a table of Rivals".into(), format!("'join {game}'")),
        _ => {
            (format!("a Fellowship in {name}"), format!("'join {game} elf' or 'join {game} dwarf'"))
        }
    };
    let text = match occasion {
        Occasion::Opened => format!("{from} is gathering {what}: {how}."),
        Occasion::Invited => format!("{from} invites you to {what}: {how}."),
        Occasion::Rematch => {
            format!("{from} wants a rematch, and is gathering {what}: 'rematch', or {how}.")
        }
        Occasion::Admitted => format!("{from} lets you into {what}: {how}."),
    };
    out.gap();
    out.info(Topic::Invitation, invitation, |page| page.say_in(Ink::Good, text));
}

pub(crate) fn draw_sent(out: &mut Output, friends: &[Name]) {
    let verb = if friends.len() == 1 { "is" } else { "are" };
    out.gap();
    let text = format!("{} {verb} invited.", list(friends, "and"));
    out.tell(Topic::Invited, serde_json::json!({ "players": friends }), text);
}
