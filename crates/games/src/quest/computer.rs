//! A computer that plays a quest alone. It knows no more than a player does.

use protocol::Phase;

use super::{DEFAULT_COMPANIONS, Move, Scene, advise};
use crate::dice::Dice;
use crate::level::Level;

/// `Hard` follows every hint. `Normal` does so too, but takes no heed of the slope. `Easy` walks
/// as `Normal` does, with the usual party, and sends anyone to a fight.
pub(super) fn choose(mut scene: Scene, level: Level, dice: &mut Dice) -> Option<Move> {
    if level != Level::Hard {
        scene.runs_downhill = false;
    }
    match (level, scene.phase) {
        (Level::Easy, Phase::Party) => Some(Move::Party(DEFAULT_COMPANIONS.into())),
        (Level::Easy, Phase::Fight) => scene.options.get(dice.roll(scene.options.len())).cloned(),
        _ => Some(advise(&scene)?.mv),
    }
}
