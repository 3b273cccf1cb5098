//! Who may start or finish a race. Each rule lets the racers carry on without their owner.

use super::{LiveRace, Online};
use crate::model::{Racer, Stage};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};

/// The owner may start. So may a racer while the owner is away: from the race at first, and
/// later from the server, since a referee may be off watching a game.
pub(super) fn check_starter(
    live: &LiveRace,
    online: &Online,
    player: PlayerId,
) -> Result<(), Refusal> {
    let race = live.race();
    let is_owner_here = match race.stage {
        Stage::Gathering => live.is_present(race.owner),
        Stage::Between => online.get(race.owner).is_some(),
        Stage::Running if race.round < race.terms.rounds => {
            return Err(Code::WrongPlace.because(format!(
                "Round {} is still running. {} can end it with 'finish'.",
                race.round, race.owner_name
            )));
        }
        _ => return Err(Code::WrongPlace.because("This race has already started.")),
    };
    if is_owner_here || !race.includes(player) {
        race.check_owner(player, "start this race")?;
    }
    match race.stage {
        Stage::Gathering if race.racers.is_empty() => {
            Err(Code::NotOpen
                .because(format!("No one has entered yet. They type 'join {}'.", race.id)))
        }
        Stage::Between if !race.racers.iter().any(|racer| racer.goes_on) => {
            Err(Code::NotOpen.because("No one is left to race. 'finish' ends the series."))
        }
        _ => Ok(()),
    }
}

/// The owner may finish. So may any racer, once the owner and all who are not done have gone, since
/// the race would otherwise never end.
pub(super) fn check_finisher(
    live: &LiveRace,
    online: &Online,
    player: PlayerId,
) -> Result<(), Refusal> {
    let race = live.race();
    if matches!(race.stage, Stage::Gathering | Stage::Over) {
        let text = format!("Race {} is not running. Try 'standings'.", race.id);
        return Err(Code::WrongPlace.because(text));
    }
    if !race.includes(player) || online.get(race.owner).is_some() {
        race.check_owner(player, "finish this race")?;
    }
    let is_at_play = |racer: &Racer| racer.unfinished_game().is_some() && live.is_present(racer.id);
    if race.owner != player && race.racers.iter().any(is_at_play) {
        return Err(Code::NotOwner.because(format!(
            "With {} away, a racer can finish this race once no one is still playing in it.",
            race.owner_name
        )));
    }
    Ok(())
}
