//! One live game. A move takes the turn lock, is decided, is stored, and only then is shown.
//!
//! Callers never cancel these futures midway, so what is stored is always published.

mod cursor;
mod log;
mod seating;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Mutex as TurnLock, watch};
use tokio::time::Instant;

use crate::games::quest::{Folk, MOST_COMPANIONS};
use crate::games::{Event, Move, Phase};
use crate::player::PlayerId;
use crate::record::{Header, Mode, Record, Seat, Seq, Viewer};
use crate::refusal::{Code, Refusal};
use crate::store::{Store, games};
use crate::view::lists::Listed;
use crate::view::{Entry, Happening};
pub(crate) use cursor::{Cursor, Reading, not_live};
use log::Log;
use seating::Seating;
pub(crate) use seating::past_entry;

/// Names one cursor. A seat is held by a ticket, so a connection that was replaced cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ticket(u64);

pub(crate) struct Table {
    pub header: Header,
    turn: TurnLock<()>,
    state: Mutex<State>,
    /// Wakes every cursor when the log has more.
    more: watch::Sender<()>,
}

struct State {
    record: Record,
    seating: Seating,
    watchers: HashMap<Ticket, PlayerId>,
    log: Log,
    tickets: u64,
}

/// What a player asks of the table.
pub(crate) enum Act<'a> {
    /// An answer to the game's question, typed after seeing event `seen`.
    Answer {
        line: &'a str,
        seen: Seq,
    },
    /// A move that a command stands for, such as `undo`.
    Make(Move),
    /// Sets a shared Fellowship out, with these companions in its empty seats.
    Start(Vec<Folk>),
    /// Frees a seat in a Fellowship that has not set out.
    Withdraw,
    Resign,
}

/// Whether an act was the one that ended the game.
#[must_use]
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum After {
    GoesOn,
    Ended,
}

impl State {
    fn publish(&mut self, happening: Happening) {
        self.log.push(Entry::new(happening, self.seating.scene(&self.record)));
    }

    fn is_live(&self) -> bool {
        self.seating.anyone_present() && self.record.game.phase() != Phase::Over
    }
}

impl Table {
    pub(crate) fn new(record: Record) -> Arc<Self> {
        let seating = Seating::new();
        let log = Log::new(Entry::new(Happening::Nothing, seating.scene(&record)));
        let header = record.header.clone();
        let state = State { record, seating, watchers: HashMap::new(), log, tickets: 0 };
        Arc::new(Self {
            header,
            turn: TurnLock::new(()),
            state: Mutex::new(state),
            more: watch::Sender::new(()),
        })
    }

    /// Changes the state, and wakes the readers once it is unlocked again.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.lock());
        self.more.send_replace(());
        result
    }

    async fn act(&self, store: &Store, ticket: Ticket, act: Act<'_>) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        let (seat, mv) = {
            let State { record, seating, .. } = &*self.state.lock();
            let seat = seating.seat_held_by(record, ticket)?;
            if record.game.phase() == Phase::Over {
                return Err(
                    Code::GameOver.because("The game had just ended, so your line was not played.")
                );
            }
            let mv = match act {
                Act::Answer { line, seen } => Some(seating.read(record, seat, line, seen)?),
                Act::Make(mv) => Some(mv),
                Act::Start(companions) => Some(seating.set_out(record, seat, companions)?),
                Act::Resign if seating::is_last_to_play(record, seat) => {
                    Some(Move::resign(self.header.course.kind()))
                }
                Act::Withdraw if !seating::is_gathering(record) => {
                    return Err(Code::Stale
                        .because("The Fellowship has just set out. 'leave' now puts it aside."));
                }
                Act::Withdraw | Act::Resign => None,
            };
            (seat, mv)
        };
        match mv {
            Some(mv) => self.make(store, Some(seat), &mv).await,
            None => self.give_up_seat(store, seat).await.map(|()| After::GoesOn),
        }
    }

    async fn make(&self, store: &Store, seat: Option<usize>, mv: &Move) -> Result<After, Refusal> {
        let events = self.state.lock().record.game.decide(mv)?;
        self.commit(store, seat, events).await
    }

    /// The turn lock must be held. The events are applied to a copy, so a failure changes nothing.
    async fn commit(
        &self,
        store: &Store,
        seat: Option<usize>,
        events: Vec<Event>,
    ) -> Result<After, Refusal> {
        if events.is_empty() {
            return Ok(After::GoesOn);
        }
        let (mut game, seq) =
            self.read(|record| (record.game.clone(), record.seq + events.len() as Seq));
        let before = game.progress();
        game.apply(&events);
        let progress = game.progress();
        let new = games::NewMove {
            game: self.header.id,
            seq,
            seat,
            events: serde_json::to_string(&events).unwrap_or_default(),
            progress: (progress != before).then_some(progress),
        };
        store.write(move |db| games::append(db, &new)).await?;
        self.change(|state| {
            let before = std::mem::replace(&mut state.record.game, game);
            state.record.seq = seq;
            if self.header.mode == Mode::Shared && !events.iter().all(Event::is_hint) {
                state.seating.note_move(seat, seq, before);
            }
            let by =
                seat.and_then(|seat| state.record.seats.get(seat)).map(|seat| seat.name.clone());
            state.publish(Happening::Move { by, events });
        });
        Ok(if progress.ending.is_some() { After::Ended } else { After::GoesOn })
    }

    /// Before the start the seat is freed. After it, its member goes on as a companion.
    async fn give_up_seat(&self, store: &Store, seat: usize) -> Result<(), Refusal> {
        let (id, gathering) = (self.header.id, self.read(seating::is_gathering));
        let change = if gathering { games::remove_seat } else { games::resign_seat };
        store.write(move |db| change(db, id, seat)).await?;
        self.change(|state| {
            let Seat { player, name, .. } = state.record.seats[seat].clone();
            state.seating.stand(player);
            let notice = if gathering {
                state.record.seats.remove(seat);
                let heir = state.record.seats.first().filter(|_| seat == 0);
                let heir = heir.map(|heir| format!(" {} is now the hobbit.", heir.name));
                format!("{name} will not come after all.{}", heir.unwrap_or_default())
            } else {
                state.record.seats[seat].resigned = true;
                format!("{name} resigns, and leaves a companion to the others.")
            };
            state.publish(Happening::Notice(notice));
        });
        Ok(())
    }

    /// Stores what happens before any move, if that is anything and has not happened yet.
    pub(crate) async fn open(&self, store: &Store) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        let events =
            self.read(|record| if record.seq == 0 { record.game.opening() } else { Vec::new() });
        self.commit(store, None, events).await
    }

    /// Resigns for the players, when their race is finished early.
    pub(crate) async fn call_off(&self, store: &Store) -> Result<After, Refusal> {
        let _turn = self.turn.lock().await;
        if self.read(|record| record.game.phase()) == Phase::Over {
            return Ok(After::GoesOn);
        }
        let notice = "The race has been finished early, so this game ends here.";
        self.change(|state| state.publish(Happening::Notice(notice.into())));
        self.make(store, None, &Move::resign(self.header.course.kind())).await
    }

    /// The seat that `viewer` would get by joining. A private gathering can be joined by its id.
    pub(crate) fn free_place(&self, viewer: &Viewer) -> Result<usize, Refusal> {
        let id = self.header.id;
        self.read(|record| match record.seats.len() {
            _ if !seating::is_gathering(record) && !record.is_listed_for(viewer.id) => {
                Err(id.not_found())
            }
            _ if record.blocks(viewer) => Err(id.closed()),
            taken if taken == 0 || !seating::is_gathering(record) => Err(Code::NotOpen.because(
                format!("Game {id} is not looking for players. 'invite' gathers your own."),
            )),
            taken if taken > MOST_COMPANIONS => {
                Err(Code::Full
                    .because(format!("That Fellowship has its four. 'watch {id}' looks on.")))
            }
            taken => Ok(taken),
        })
    }

    pub(crate) async fn add_seat(
        &self,
        store: &Store,
        seat: Seat,
        viewer: &Viewer,
    ) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let (id, place) = (self.header.id, self.free_place(viewer)?);
        let stored = seat.clone();
        store.write(move |db| games::add_seat(db, id, place, &stored)).await?;
        self.change(|state| {
            state.record.seats.push(seat);
            state.show_out_if_private();
        });
        Ok(())
    }

    /// Reads the seats again, after a player's name, privacy or account has changed.
    pub(crate) async fn reload_seats(&self, store: &Store) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let id = self.header.id;
        let seats = store.read(move |db| games::seats(db, id)).await?;
        self.change(|state| {
            let before = std::mem::replace(&mut state.record.seats, seats);
            state.show_out_if_private();
            let renamed =
                before.iter().zip(&state.record.seats).find(|(old, new)| old.name != new.name);
            if let Some(notice) =
                renamed.map(|(old, new)| format!("{} is now {}.", old.name, new.name))
            {
                state.publish(Happening::Notice(notice));
            }
        });
        Ok(())
    }

    pub(crate) fn show_out(&self, watcher: PlayerId) {
        self.change(|state| state.watchers.retain(|_, player| *player != watcher));
    }

    /// When anyone may make the move that a shared Fellowship is waiting for.
    pub(crate) fn overdue_at(&self, patience: Option<Duration>) -> Option<Instant> {
        let patience = patience.filter(|_| self.header.mode == Mode::Shared)?;
        self.state.lock().seating.waiting_since().map(|since| since + patience)
    }

    pub(crate) fn open_turn_if_overdue(&self, patience: Option<Duration>) {
        let Some(patience) = patience.filter(|_| self.header.mode == Mode::Shared) else { return };
        self.change(|state| {
            if state.seating.open_turn(&state.record, patience) {
                let notice = "This move has waited long enough: anyone at the table may make it.";
                state.publish(Happening::Notice(notice.into()));
            }
        });
    }

    pub(crate) fn read<T>(&self, look: impl FnOnce(&Record) -> T) -> T {
        look(&self.state.lock().record)
    }

    pub(crate) fn watchers(&self) -> usize {
        self.state.lock().watchers.len()
    }

    /// The players who are here.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        self.state.lock().seating.present().collect()
    }

    /// The players who are here, and the watchers.
    pub(crate) fn audience(&self) -> [Vec<PlayerId>; 2] {
        [self.players(), self.state.lock().watchers.values().copied().collect()]
    }

    /// How many are watching, if the game is live and `viewer` may be one of them.
    pub(crate) fn crowd_for(&self, viewer: &Viewer) -> Option<usize> {
        let state = self.state.lock();
        (state.is_live() && state.record.admit_watcher(viewer).is_ok())
            .then(|| state.watchers.len())
    }

    pub(crate) fn listing(&self) -> Listed {
        let State { record, watchers, .. } = &*self.state.lock();
        let playing = record.seats.iter().filter(|seat| !seat.resigned);
        Listed {
            game: self.header.id,
            kind: self.header.course.kind(),
            name: self.header.course.name.clone(),
            players: playing.map(|seat| seat.name.clone()).collect(),
            watchers: watchers.len(),
            race: false,
            joinable: seating::is_gathering(record) && record.seats.len() <= MOST_COMPANIONS,
        }
    }

    pub(crate) fn latest(&self) -> Arc<Entry> {
        self.state.lock().log.latest()
    }
}

impl State {
    fn show_out_if_private(&mut self) {
        self.watchers.retain(|_, watcher| self.record.is_listed_for(*watcher));
    }
}
