//! Invitations, and the list of blocks.

use games::words::list;
use protocol::{Invitation, Occasion, Topic};

use crate::ids::GameId;
use crate::names::{Name, to_strings};
use crate::screens::{Ink, Output, gathering};

pub(super) fn draw_invitation(out: &mut Output, invitation: &Invitation) {
    let Invitation { from, occasion, to } = invitation;
    let what = gathering::describe(to);
    let how = gathering::how_to_join(to.game, to.kind, to.race);
    let text = match occasion {
        Occasion::Opened => format!("{from} is gathering {what}: {how}."),
        Occasion::Invited => format!("{from} invites you to {what}: {how}."),
        Occasion::Rematch => {
            format!("{from} wants a rematch, and is gathering {what}: 'rematch', or {how}.")
        }
        Occasion::Admitted => format!("{from} lets you into {what}: {how}."),
        Occasion::Started => {
            format!("{from} has started {what}: 'resume {}' takes your seat.", to.game)
        }
    };
    out.gap();
    out.info(Topic::Invitation(invitation.clone()), |page| page.say_in(Ink::Good, text));
}

pub(crate) fn draw_sent(out: &mut Output, friends: &[Name]) {
    let verb = if friends.len() == 1 { "is" } else { "are" };
    out.gap();
    let text = format!("{} {verb} invited.", list(friends, "and"));
    out.tell(Topic::Invited { players: to_strings(friends) }, text);
}

pub(crate) fn draw_blocks(out: &mut Output, names: &[Name]) {
    let whom = if names.is_empty() { "no one".into() } else { list(names, "and") };
    out.tell(Topic::Block { blocked: Some(to_strings(names)) }, format!("You block {whom}."));
}

pub(crate) fn draw_how_to_cheer(out: &mut Output) {
    let text = "The players do not hear 'say' from a watcher. 'cheer TEXT' reaches them too.";
    out.prose(|page| page.say_in(Ink::Faint, text));
}

pub(crate) fn draw_how_to_tell_all(out: &mut Output, game: GameId) {
    let text = format!("'tellall {game} TEXT' speaks to those you played with.");
    out.prose(|page| page.say_in(Ink::Faint, text));
}
