//! Playing with others: shared Fellowships and races.

use std::sync::Arc;

use super::command::{first_word, strip_last_word, usage};
use super::place::{AtRace, Place};
use super::{Done, Session};
use crate::games::Kind;
use crate::games::quest::read_companions;
use crate::hub::Room;
use crate::model::{GameId, Mode, draw_seed};
use crate::refusal::{Code, Refusal};
use crate::store::Playback;
use crate::store::races::{self, Terms};
use crate::table::{Act, Table};
use crate::view::race;

impl Session {
    pub(super) async fn invite(&mut self, labyrinth: &str) -> Done {
        let course = self.hub.shelf().pick(Kind::Quest, labyrinth)?;
        self.begin(course, draw_seed()?, Mode::Shared, true).await
    }

    pub(super) async fn race(&mut self, arguments: &str) -> Done {
        let (kind, mut name) = first_word(arguments);
        let kind = kind.parse().map_err(|_| usage("race"))?;
        let (mut open, mut refereed) = (false, false);
        loop {
            if let Some(rest) = strip_last_word(name, "open") {
                (name, open) = (rest, true);
            } else if let Some(rest) = strip_last_word(name, "referee") {
                (name, refereed) = (rest, true);
            } else {
                break;
            }
        }
        let course = self.hub.shelf().pick(kind, name)?;
        self.enrol().await?;
        let room = self.hub.new_race(self.me.id(), Terms { course, open, refereed }).await?;
        self.go_to_race(&room, true);
        Ok(())
    }

    /// `taking_part`: as a racer or the referee, and not just to look on.
    pub(super) fn go_to_race(&mut self, room: &Arc<Room>, taking_part: bool) {
        let (pass, race) = (room.admit(self.me.id()), room.race_for(self.me.id()));
        // An entrant who only looked on would miss the start.
        let waiting = taking_part || (!race.started && race.includes(self.me.id()));
        self.go(Place::Race(AtRace { pass, waiting }));
        self.out.gap();
        race::draw_standings(&mut self.out, &race);
    }

    pub(super) async fn join(&mut self, arguments: &str) -> Done {
        let (id, folk) = first_word(arguments);
        let id = GameId(id.parse().map_err(|_| usage("join"))?);
        if self.unfinished().await?.contains(&id) {
            return self.resume_game(id).await;
        }
        if let Some(room) = self.hub.room(id).await? {
            return self.join_race(&room).await;
        }
        // Only what may be a gathering is worth loading.
        let Playback { record, is_finished, .. } = self.hub.store.playback(id).await?;
        if is_finished || record.header.mode != Mode::Shared {
            return Err(if record.is_listed_for(self.me.id()) {
                id.not_open()
            } else {
                id.not_found()
            });
        }
        let table = self.hub.table(id).await?.ok_or_else(|| id.not_found())?;
        self.join_fellowship(&table, folk).await
    }

    async fn join_race(&mut self, room: &Arc<Room>) -> Done {
        let race = room.race();
        if let Some(game) =
            race.racer(self.me.id()).filter(|me| me.rank.is_none()).and_then(|me| me.game)
        {
            return self.resume_game(game).await;
        }
        if race.started {
            race.check_access(&self.me.access())?;
        }
        self.hub.check_speaker_pace(&self.me)?;
        self.enrol().await?;
        self.hub.enter_race(room, &self.me.player(), &self.me.access()).await?;
        self.go(Place::Race(AtRace { pass: room.admit(self.me.id()), waiting: true }));
        let (kind, name, owner) = (race.course.kind(), &race.course.name, &race.owner_name);
        self.out.gap();
        self.out.prose(|page| {
            page.say(format!("You are in, for {kind} {name}. Waiting for {owner} to start."))
        });
        Ok(())
    }

    async fn join_fellowship(&mut self, table: &Arc<Table>, folk: &str) -> Done {
        let access = self.me.access();
        table.read(|record| record.free_seat(&access))?;
        let Ok(&[folk]) = read_companions(&folk.to_lowercase()).as_deref() else {
            let id = table.header.id;
            return Err(Code::Usage.because(format!(
                "Type 'join {id} elf' (power 5, and a special weapon) or 'join {id} dwarf' (power 7)."
            )));
        };
        self.enrol().await?;
        self.hub.join_table(table, &self.me.player(), folk, &access).await?;
        self.sit(table, None).await
    }

    pub(super) async fn start(&mut self, party: &str) -> Done {
        match &self.place {
            Place::Race(_) if !party.is_empty() => {
                Err(Code::Usage.because("In a race, each picks their own party. Type 'start'."))
            }
            Place::Race(at_race) => self.hub.start_race(&at_race.pass.room, self.me.id()).await,
            _ if party.is_empty() => self.act(Act::Start(Vec::new())).await,
            _ => self.act(Act::Start(read_companions(&party.to_lowercase())?)).await,
        }
    }

    /// The race that this person is at, or else their latest.
    async fn my_race(&self) -> Result<Arc<Room>, Refusal> {
        if let Some(pass) = self.place.pass() {
            pass.race().check_access(&self.me.access())?;
            return Ok(Arc::clone(&pass.room));
        }
        let me = self.me.id();
        let watched =
            self.place.showing().and_then(|(entry, _)| self.hub.loaded_table(entry.scene.game));
        let id = match watched.map(|table| table.header.mode) {
            Some(Mode::Race { race, .. }) => Some(race),
            _ => self.hub.store.read(move |db| races::latest(db, me)).await?,
        };
        let none = || {
            Code::NotFound
                .because("You have not been in a race. 'games' lists any, and 'race' makes one.")
        };
        let room = self.hub.room(id.ok_or_else(none)?).await?.ok_or_else(none)?;
        room.race().check_access(&self.me.access())?;
        Ok(room)
    }

    pub(super) async fn standings(&mut self) -> Done {
        let room = self.my_race().await?;
        // Picks up clears that have not ended a game, which bring no news of their own.
        self.hub.report_to_race(&room).await?;
        race::draw_standings(&mut self.out, &room.race_for(self.me.id()));
        Ok(())
    }

    pub(super) async fn finish(&mut self) -> Done {
        let room = self.my_race().await?;
        self.hub.finish_race(&room, self.me.id()).await
    }
}
