//! An owner's say over who is in their race: admitting and removing.

use std::sync::Arc;

use super::races::{Races, lock};
use super::tables::Tables;
use super::{LiveRace, Message, Online};
use crate::model::{Race, Racer};
use crate::player::{Player, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::{Adds, Store, races};
use crate::util::words::{did_you_mean, quote};
use crate::view::Topic;

pub(crate) struct Rulings {
    store: Arc<Store>,
    online: Arc<Online>,
    tables: Arc<Tables>,
    races: Arc<Races>,
}

impl Rulings {
    pub(super) fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            tables: Arc::clone(tables),
            races: Arc::clone(races),
        }
    }

    /// Lets `player` enter, though the race has started or they were removed from it.
    /// Returns whether that is news to them.
    pub(crate) async fn admit(
        &self,
        live: &Arc<LiveRace>,
        owner: PlayerId,
        player: &Player,
    ) -> Result<bool, Refusal> {
        let locked = lock(live).await;
        let race = &locked.race;
        race.check_owner(owner, "admit someone to this race")?;
        check_not_over(race)?;
        if race.includes(player.id) {
            return Err(Code::Usage.because(format!(
                "{} is in race {} already. 'resume' takes them back to it, and if their code is lost, a host can 'recode' them.",
                player.name, race.id
            )));
        }
        if race.racers.len() >= Race::MOST_RACERS {
            return Err(Code::Full.because("This race is full. 'remove NAME' makes room."));
        }
        let (id, latest) = (race.id, self.online.latest(player));
        self.store.write(Adds::Something, move |db| races::admit(db, id, &latest())).await
    }

    /// Unseats the racer called `typed`, who cannot enter again unless admitted.
    pub(crate) async fn remove(
        &self,
        live: &Arc<LiveRace>,
        owner: PlayerId,
        typed: &str,
    ) -> Result<Racer, Refusal> {
        let mut locked = lock(live).await;
        let race = Arc::clone(&locked.race);
        race.check_owner(owner, "remove someone from this race")?;
        check_not_over(&race)?;
        let racer = racer_called(&race, typed)?;
        if racer.id == owner {
            return Err(Code::Usage.because("That is you. 'leave' or 'resign' takes you out."));
        }
        let (id, player) = (race.id, racer.id);
        if let Some(game) = racer.unfinished_game() {
            self.tables.call_off(game, "The race's owner has ended this game.").await?;
        }
        self.races
            .change(&mut locked, owner, Adds::Little, move |db| races::remove(db, id, player))
            .await?;
        if let Some(removed) = self.online.get(player) {
            let text = format!("{} has removed you from race {id}.", race.owner_name);
            removed.inbox.send(Message::Note(Topic::Removed, text.into()));
        }
        Ok(racer.clone())
    }
}

fn check_not_over(race: &Race) -> Result<(), Refusal> {
    if race.is_over() {
        let text = format!("Race {} is over. 'rematch' gathers it again.", race.id);
        return Err(Code::WrongPlace.because(text));
    }
    Ok(())
}

fn racer_called<'a>(race: &'a Race, typed: &str) -> Result<&'a Racer, Refusal> {
    // A name that was played under may since have been taken, so the latest to bear it is meant.
    race.racers.iter().rfind(|racer| racer.is_called(typed)).ok_or_else(|| {
        let near = did_you_mean(typed, race.racers.iter().map(|racer| racer.player.as_str()));
        let typed = quote(typed);
        Code::NotFound.because(format!("No racer is called {typed}.{near} 'standings' lists them."))
    })
}
