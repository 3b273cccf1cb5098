//! Takes someone who cannot come back out of what others are waiting on.

use std::sync::Arc;

use super::races::Races;
use super::tables::Tables;
use crate::model::{GameId, Mode};
use crate::player::PlayerId;
use crate::refusal::{Code, Refusal};

/// Frees `player`'s place in each of these games and races. A game for one is kept.
pub(super) async fn unseat(
    tables: &Arc<Tables>,
    races: &Arc<Races>,
    player: PlayerId,
    places: &[GameId],
) -> Result<(), Refusal> {
    for &id in places {
        let race = match tables.load(id).await?.map(|table| table.header.mode) {
            Some(Mode::Race { race, .. }) => race,
            Some(Mode::Shared) => {
                tables.resign_for(id, player).await?;
                continue;
            }
            Some(_) => continue,
            None => id,
        };
        let Some(live) = races.load(race).await? else { continue };
        races.give_up_place(&live, player).await?;
        if let Some(game) = live.race().unfinished_game_of(player) {
            tables.resign_for(game, player).await?;
            races.refresh(&live, None).await?;
        }
        if live.race().racer(player).is_some_and(|racer| racer.goes_on) {
            match races.drop_out(&live, player).await {
                // A series' owner stays on its list, and the racers can go on while they are away.
                Err(Refusal { code: Code::WrongPlace, .. }) => {}
                outcome => outcome?,
            }
        }
    }
    Ok(())
}
