//! Seating and replays, with no session and no socket.

use std::sync::Arc;
use std::time::Duration;

use games::quest::Labyrinth;
use games::zero::{Puzzle, Zero};
use games::{Course, Layout, Seed};
use protocol::{Code, Phase};

use super::moves::WriteGuard;
use super::seating::Seating;
use super::{Cursor, Request, Table};
use crate::cost::Payer;
use crate::db::{Quota, Store};
use crate::identity::Player;
use crate::ids::{Author, GameId, PlayerId};
use crate::table::game::Action;
use crate::table::{Header, Mode, Playback, Record, Replay, Seat, sql};
use crate::util::clock::Clock;

const TIMEOUT: Duration = Duration::from_secs(60);

fn record(layout: Layout, mode: Mode, seed: u64, roles: &[&str]) -> Record {
    let course = Course::new("test", layout);
    let spec = course.spec();
    let header = Header {
        id: GameId(1),
        course,
        seed: Seed(seed),
        mode,
        ranked: true,
        began_private: false,
    };
    let seat =
        |(role, id): (&&str, _)| Seat::new(&Player::guest(PlayerId(id)), spec.role_called(role));
    Record::new(header, roles.iter().zip(0..).map(seat).collect())
}

/// A hobbit and an elf, both present, who have set out with a dwarf and stand at `phase`.
fn fellowship_at(phase: Phase) -> (Record, Seating) {
    let corridor = Arc::new(Labyrinth::try_from(vec![[1, 0, 2, 0, 0], [2, 0, 100, 0, 1]]).unwrap());
    let set_out = |seed| {
        let layout = Layout::Labyrinth(Arc::clone(&corridor));
        let mut record = record(layout, Mode::Shared, seed, &["hobbit", "elf"]);
        let mut seating = Seating::new();
        (0..2).for_each(|id| _ = seating.sit(PlayerId(id)));
        assert_eq!(seating.check(&record, 1, Request::Start("")).unwrap_err().code, Code::NotOwner);
        seating.check(&record, 0, Request::Start("")).unwrap();
        let roles = [0, 1].map(|seat| record.role_of(seat));
        record.game.play(Action::Start { roles: &roles, args: "dwarf" }).unwrap();
        record.seq = 2;
        (record, seating)
    };
    (0..).map(set_out).find(|(record, _)| record.game.phase() == phase).unwrap()
}

fn refusal((record, seating): &(Record, Seating), seat: usize, line: &str) -> Option<Code> {
    seating
        .check(record, seat, Request::Answer { line, seen: record.seq })
        .err()
        .map(|refusal| refusal.code)
}

#[test]
fn each_fights_with_their_own_member_and_the_leader_with_the_companions() {
    let table = fellowship_at(Phase::Fight);
    for (line, owner) in [("hobbit", 0), ("elf1", 1), ("dwarf1", 0)] {
        assert_eq!(refusal(&table, owner, line), None, "{line}");
        assert_eq!(refusal(&table, 1 - owner, line), Some(Code::NotYourTurn), "{line}");
    }
}

#[test]
fn the_way_is_the_leaders_unless_they_are_away_or_have_resigned() {
    let mut table = fellowship_at(Phase::Way);
    assert_eq!(refusal(&table, 1, "east"), Some(Code::NotYourTurn));
    assert!(table.1.may_move(&table.0, 0));
    assert!(!table.1.may_move(&table.0, 1));
    table.1.stand(PlayerId(0));
    assert_eq!(refusal(&table, 1, "east"), None);
    table.1.sit(PlayerId(0));
    assert_eq!(refusal(&table, 1, "east"), Some(Code::NotYourTurn));
    table.0.seats[0].resigned = true;
    assert_eq!(refusal(&table, 1, "east"), None);
}

#[tokio::test(start_paused = true)]
async fn a_move_opens_to_all_once_it_is_overdue_and_the_next_does_not() {
    let mut table = fellowship_at(Phase::Way);
    assert!(!table.1.open_turn(&table.0, TIMEOUT));
    tokio::time::advance(TIMEOUT).await;
    assert!(table.1.open_turn(&table.0, TIMEOUT));
    assert_eq!(refusal(&table, 1, "east"), None);
    table.1.note_move(Some(1), table.0.seq, table.0.game.clone());
    assert_eq!(refusal(&table, 1, "east"), Some(Code::NotYourTurn));
}

#[test]
fn a_line_is_stale_only_if_another_seat_moved_since_it_was_typed() {
    let (record, mut seating) = fellowship_at(Phase::Fight);
    seating.note_move(Some(0), 5, record.game.clone());
    assert_eq!(
        seating.check(&record, 1, Request::Answer { line: "me", seen: 4 }).unwrap_err().code,
        Code::Stale
    );
    assert!(seating.check(&record, 1, Request::Answer { line: "me", seen: 5 }).is_ok());
    assert!(seating.check(&record, 0, Request::Answer { line: "me", seen: 4 }).is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_way_that_is_typed_just_after_anothers_is_late() {
    let (record, mut seating) = fellowship_at(Phase::Way);
    seating.note_move(Some(1), record.seq, record.game.clone());
    assert_eq!(seating.check_typed_in_time(&record, 0, "east").unwrap_err().code, Code::Stale);
    assert!(seating.check_typed_in_time(&record, 1, "east").is_ok());
    tokio::time::advance(Duration::from_secs(2)).await;
    assert!(seating.check_typed_in_time(&record, 0, "east").is_ok());
}

#[test]
fn sitting_down_again_voids_the_older_ticket() {
    let (record, mut seating) = fellowship_at(Phase::Way);
    let [older, newer] = [(); 2].map(|()| seating.sit(PlayerId(1)));
    assert_eq!(seating.seat_held_by(&record, older).unwrap_err().code, Code::Stale);
    assert_eq!(seating.seat_held_by(&record, newer), Ok(1));
}

#[tokio::test]
async fn a_replay_shows_the_same_scene_however_a_step_is_reached() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), Clock::SYSTEM).unwrap();
    let puzzle = Puzzle { board: vec![vec![999]].try_into().unwrap(), target: 1 };
    let start = record(Layout::Board(puzzle.into()), Mode::Solo, 0, &[""]);
    let Record { header, seats, .. } = start.clone();
    let create = move |db: &_| {
        crate::identity::sql::ensure(db, &Player::guest(PlayerId(0)))?;
        sql::create(db, &header, &seats[0])
    };
    store.write(&Payer::SERVER, Quota::Exempt, create).await.unwrap();
    let cursor =
        Cursor::sit(&Table::new(start, None), PlayerId(0), super::Pace::Reading, Author::SERVER)
            .unwrap();
    let computers = crate::cost::Worker::spawn("computers", 1, || ()).unwrap();
    for _ in 0..150 {
        let writing =
            WriteGuard::begin(&cursor.table, &store, &Payer::SERVER, &computers, |_, _, _| Ok(()))
                .await;
        let _ = writing.play(&cursor, Request::Answer { line: "5 0 0", seen: 0 }).await.unwrap();
    }

    let mut replay = Replay::new(
        Playback::open(&store.reader, &Payer::SERVER, GameId(1)).await.unwrap().unwrap(),
    );
    for step in [1, 0, 150, 149, 150, 64, 65, 2].into_iter().chain((0..=150).rev()).chain([7]) {
        replay.seek(step).await.unwrap();
        assert_eq!(replay.current().scene.scene_of::<Zero>().unwrap().steps as usize, step);
    }
}
