//! What players and the server ask of a race. Each gathers what its rule in `changes` needs, and
//! hands that rule to [`Races::change`].

use std::sync::Arc;

use protocol::{Code, Refusal, Topic};

use super::changes::Entrant;
use super::sql::{self, Deadline};
use super::{LiveRace, NextRound, Race, Racer, Races, Terms, screens, timers};
use crate::cost::Payer;
use crate::db::Quota;
use crate::identity::{self, Connection, Player};
use crate::ids::{GameId, PlayerId};
use crate::table;

impl Races {
    pub(crate) async fn create(
        self: &Arc<Self>,
        owner: &Connection,
        is_bot: bool,
        terms: Terms,
    ) -> Result<Arc<LiveRace>, Refusal> {
        let id = self.tables.ids.next();
        let founder =
            Entrant { player: owner.player(), is_blocked_by_owner: false, is_bot, now: self.now() };
        let race = Race::new(id, &founder, terms);
        self.tables
            .game_limit
            .add_game(&owner.payer, race.owner, move |db| sql::create(db, &race))
            .await?;
        self.load(&owner.payer, id).await?.ok_or_else(|| id.not_found())
    }

    fn now(&self) -> i64 {
        self.store.clock.now().as_microsecond()
    }

    fn entrant(&self, race: &Race, connection: &Connection) -> Entrant {
        let is_blocked_by_owner = connection.is_blocked_by(race.owner);
        Entrant { player: connection.player(), is_blocked_by_owner, is_bot: false, now: self.now() }
    }

    /// Returns whether this player has only come late, and the owner knows it or will on their return.
    pub(super) fn ask_owner_if_late(&self, live: &LiveRace, me: &Connection) -> bool {
        let race = live.race();
        let entrant = self.entrant(&race, me);
        if !race.is_too_late_for(&entrant) || entrant.player.muted {
            return false;
        }
        if live.note_latecomer(me.id())
            && let Some(owner) = self.online.get(race.owner)
        {
            let race = race.id;
            owner.inbox.notify(move |out| screens::draw_latecomer(out, race, &entrant.player));
        }
        live.has_come_late(me.id())
    }

    /// Refuses a player who may not join.
    pub(super) async fn check_entry(
        &self,
        live: &LiveRace,
        me: &Connection,
    ) -> Result<(), Refusal> {
        let race = live.race();
        race.check_entry(&self.entrant(&race, me))?;
        self.tables.game_limit.check_room_for_a_game(&me.payer, me.id()).await
    }

    pub(super) async fn join(
        &self,
        live: &Arc<LiveRace>,
        me: &Connection,
        is_bot: bool,
    ) -> Result<(), Refusal> {
        let join = |race: &Race| {
            race.join(&Entrant { is_bot, ..self.entrant(race, me) }, || self.tables.ids.next())
        };
        self.change(&me.payer, live, Some(me.id()), join).await.map(drop)
    }

    pub(super) async fn leave(&self, live: &Arc<LiveRace>, me: &Connection) -> Result<(), Refusal> {
        self.change(&me.payer, live, Some(me.id()), |race| Ok(race.leave(me.id()))).await.map(drop)
    }

    pub(super) async fn drop_out(
        &self,
        live: &Arc<LiveRace>,
        me: &Connection,
    ) -> Result<(), Refusal> {
        self.change(&me.payer, live, Some(me.id()), |race| race.drop_out(me.id())).await.map(drop)
    }

    /// Begins the race, or its next round.
    pub(crate) async fn start(
        self: &Arc<Self>,
        live: &Arc<LiveRace>,
        me: &Connection,
    ) -> Result<(), Refusal> {
        // The generator has a queue, and the race must not stand locked while this waits in it.
        let seen = live.race();
        seen.check_start(me.id(), &self.presence(live))?;
        let next = self.next_round(&me.payer, &seen).await?;
        self.start_round(live, me, seen.round + 1, next).await
    }

    /// Begins the round of this `number`, as `next` has it.
    pub(crate) async fn start_round(
        self: &Arc<Self>,
        live: &Arc<LiveRace>,
        me: &Connection,
        number: u32,
        next: NextRound,
    ) -> Result<(), Refusal> {
        let next = Arc::new(next);
        let start = |race: &Race| {
            let started =
                race.start(me.id(), &self.presence(live), &next, || self.tables.ids.next())?;
            if started.round != number {
                return Err(Code::Stale
                    .because("That round has just been run.")
                    .advise("Try 'standings'."));
            }
            Ok(started)
        };
        let drawn = Arc::clone(&next);
        let create_tables = move |db: &_, race: &Race| sql::create_tables(db, race, &drawn.tables);
        let before = self.change_with(&me.payer, live, Some(me.id()), start, create_tables).await?;
        if let Some(time_left) = before.terms.time_limit {
            let deadline = Deadline { race: before.id, round: number, time_left };
            timers::set_alarm(self, me.payer.detached(), deadline);
        }
        Ok(())
    }

    pub(crate) async fn finish(
        &self,
        live: &Arc<LiveRace>,
        me: &Connection,
    ) -> Result<(), Refusal> {
        let finish = |race: &Race| race.finish(me.id(), &self.presence(live));
        self.change(&me.payer, live, Some(me.id()), finish).await.map(drop)
    }

    /// Returns whether that is news to `player`.
    pub(super) async fn admit(
        &self,
        live: &Arc<LiveRace>,
        me: &Connection,
        player: &Player,
    ) -> Result<bool, Refusal> {
        let admit = |race: &Race| race.admit(me.id(), player);
        let latest = self.online.latest(player);
        let store_them = move |db: &_, _: &Race| identity::sql::ensure(db, &latest());
        let before = self.change_with(&me.payer, live, None, admit, store_them).await?;
        Ok(!before.admitted.contains(&player.id))
    }

    /// Returns the racer called `typed`, who has been told.
    pub(super) async fn remove(
        &self,
        live: &Arc<LiveRace>,
        me: &Connection,
        typed: &str,
    ) -> Result<Racer, Refusal> {
        let before =
            self.change(&me.payer, live, Some(me.id()), |race| race.remove(me.id(), typed)).await?;
        let racer = before.racer_called(typed)?;
        if let Some(removed) = self.online.get(racer.id) {
            let text = format!("{} has removed you from race {}.", before.owner_name, before.id);
            removed
                .inbox
                .notify(move |out| out.tell(Topic::Removed { race: None, player: None }, &text));
        }
        Ok(racer.clone())
    }

    /// Takes someone who is banned or deleted out of each race among `places`, and out of the race of
    /// each game among them.
    pub(crate) async fn withdraw_from(
        self: &Arc<Self>,
        payer: &Payer,
        player: PlayerId,
        places: Vec<GameId>,
    ) -> Result<(), Refusal> {
        for id in self.store.read(payer, move |db| sql::among(db, &places)).await? {
            let Some(live) = self.load(payer, id).await? else { continue };
            // First, so that no round can begin meanwhile and give them another game.
            let before = self.change(payer, &live, None, |race| Ok(race.withdraw(player))).await?;
            if let Some(game) = before.unfinished_game_of(player) {
                self.tables.resign_for(payer, game, player).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn expire_round(
        self: &Arc<Self>,
        payer: &Payer,
        deadline: Deadline,
    ) -> Result<(), Refusal> {
        if let Some(live) = self.load(payer, deadline.race).await? {
            self.change(payer, &live, None, |race| Ok(race.expire_round(deadline.round))).await?;
        }
        self.clear_deadline(deadline).await
    }

    pub(super) async fn clear_deadline(&self, deadline: Deadline) -> Result<(), Refusal> {
        let clear = move |db: &_| sql::clear_deadline(db, deadline);
        self.store.write(&Payer::SERVER, Quota::Exempt, clear).await
    }

    /// For the sweeper: ends a gathering or a series that its guests have abandoned.
    /// Returns whether it did.
    pub(crate) async fn expire(self: &Arc<Self>, id: GameId) -> Result<bool, Refusal> {
        let payer = &Payer::SERVER;
        let Some(live) = self.load(payer, id).await? else { return Ok(false) };
        self.change(payer, &live, None, |race| Ok(race.expire(&self.presence(&live)))).await?;
        Ok(live.race().is_over())
    }

    /// For the sweeper: deletes a racer's `game`, which no one can be at.
    pub(crate) async fn expire_game(
        self: &Arc<Self>,
        id: GameId,
        game: GameId,
    ) -> Result<(), Refusal> {
        let payer = &Payer::SERVER;
        let live = self.load(payer, id).await?.ok_or_else(|| id.not_found())?;
        let delete = move |db: &_, _: &Race| table::sql::delete(db, game);
        let lose_game = |race: &Race| Ok(race.lose_game(game));
        self.change_with(payer, &live, None, lose_game, delete).await.map(drop)
    }
}
