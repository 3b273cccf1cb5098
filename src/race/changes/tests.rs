//! The rules of a race, with no database and no socket.

use std::sync::Arc;

use games::zero::Puzzle;
use games::{Course, Layout};

use super::*;
use crate::identity::{GuestId, Player};
use crate::names::Name;
use crate::race::{NextRound, Outcome};

const OWNER: PlayerId = PlayerId(1);
const BO: PlayerId = PlayerId(2);
const CY: PlayerId = PlayerId(3);
const ACCOUNT: PlayerId = PlayerId(9);

fn entrant(id: PlayerId) -> Entrant {
    Entrant { player: Player::guest(id), is_blocked_by_owner: false, is_bot: false, now: id.0 }
}

fn name(id: PlayerId) -> String {
    Name::guest(id).to_string()
}

fn presence(is_owner_online: bool) -> Presence {
    Presence { at_race: [BO].into(), is_owner_online }
}

/// BO and CY have joined.
fn gathering(refereed: bool, rounds: u32) -> Race {
    let puzzle = Puzzle { board: vec![vec![1]].try_into().unwrap(), target: 1 };
    let course = Course::new("one", Layout::Board(puzzle.into()));
    let terms = Terms { course, level: None, open: false, refereed, time_limit: None, rounds };
    let race = Race::new(GameId(1), &entrant(OWNER), terms);
    join(&join(&race, BO), CY)
}

fn join(race: &Race, id: PlayerId) -> Race {
    race.join(&entrant(id), || GameId(1_000 + id.0)).unwrap()
}

fn start(race: &Race) -> Race {
    let next =
        NextRound { course: Arc::clone(&race.terms.course), seed: Seed(0), tables: Vec::new() };
    let mut ids = (10 * i64::from(race.round + 1)..).map(GameId);
    race.start(OWNER, &presence(true), &next, || ids.next().unwrap()).unwrap()
}

/// As the store would show a game that has ended.
fn done(race: &Race, id: PlayerId, score: Option<u32>, at: i64) -> Race {
    race.changed(|race| {
        let racer = race.racer_mut(id).unwrap();
        racer.outcome = Some(if score.is_some() { Outcome::Won } else { Outcome::Resigned });
        racer.score = score;
        racer.times.scored = score.and(Some(at));
    })
}

fn ids(racers: &[Racer]) -> Vec<PlayerId> {
    racers.iter().map(|racer| racer.id).collect()
}

fn refusal(change: Result<Race, Refusal>) -> Code {
    change.unwrap_err().code
}

#[test]
fn ranks_go_by_score_then_by_time_with_failures_last_and_points_by_score_alone() {
    let late = PlayerId(4);
    let race = start(&join(&gathering(false, 2), late));
    let race = done(&done(&done(&race, OWNER, None, 1), BO, Some(4), 9), CY, Some(5), 2);
    assert_eq!(ids(&race.racers), [BO, CY, OWNER, late]);
    assert!(race.is_running());
    assert!(race.racers.iter().all(|racer| racer.points == 0));

    let race = done(&race, late, Some(4), 8);
    let table: Vec<_> =
        race.racers.iter().map(|it| (it.id, it.points, it.rank_by_points)).collect();
    assert_eq!(table, [(late, 4, 1), (BO, 4, 1), (CY, 2, 3), (OWNER, 0, 4)]);
    assert_eq!(start(&race).racer(CY).unwrap().points, 2);
}

#[test]
fn an_owner_who_races_hands_a_gathering_on_and_a_referee_keeps_it_until_calling_it_off() {
    assert_eq!(gathering(false, 1).leave(OWNER).owner, BO);
    assert!(gathering(false, 1).leave(OWNER).leave(BO).leave(CY).is_over());

    let left = gathering(true, 1).leave(OWNER);
    assert_eq!((left.referee(), left.stage), (Some(OWNER), Stage::Gathering));
    assert_eq!(left.check_start(BO, &presence(true)).unwrap_err().code, Code::NotOwner);
    assert_eq!(refusal(left.finish(BO, &presence(false))), Code::WrongPlace);
    assert!(left.finish(OWNER, &presence(true)).unwrap().is_over());
    let passed_on = left.withdraw(OWNER);
    assert_eq!((passed_on.owner, passed_on.referee()), (BO, None));
}

#[test]
fn only_a_referee_removes_someone_with_a_result() {
    for refereed in [false, true] {
        let race = done(&start(&gathering(refereed, 1)), BO, Some(4), 1);
        assert_eq!(race.remove(OWNER, &name(BO)).is_ok(), refereed);
        assert!(race.remove(OWNER, &name(CY)).is_ok());
        assert_eq!(refusal(race.remove(BO, &name(CY))), Code::NotOwner);
    }
    let round = done(&start(&gathering(false, 2)), BO, Some(4), 1).expire_round(1);
    assert_eq!(refusal(start(&round).remove(OWNER, &name(BO))), Code::NotOwner);
}

#[test]
fn admitting_brings_a_result_back_and_gives_a_new_game_only_to_one_stopped_without_any() {
    let race = done(&start(&gathering(true, 1)), BO, Some(4), 1);
    let won_in = race.racer(BO).unwrap().game;
    let removed = race.remove(OWNER, &name(BO)).unwrap();
    assert_eq!(refusal(removed.join(&entrant(BO), || GameId(0))), Code::NotOpen);
    let back = join(&removed.admit(OWNER, &Player::guest(BO)).unwrap(), BO);
    let bo = back.racer(BO).unwrap();
    assert_eq!((bo.game, bo.rank, back.removed.len()), (won_in, Some(1), 0));

    let race = start(&gathering(true, 1)).remove(OWNER, &name(CY)).unwrap();
    assert_eq!(race.removed[0].outcome, Some(Outcome::Removed));
    assert_eq!(refusal(race.expire_round(1).admit(OWNER, &Player::guest(CY))), Code::WrongPlace);
    let back = join(&race.admit(OWNER, &Player::guest(CY)).unwrap(), CY);
    assert_eq!(back.unfinished_game_of(CY), Some(GameId(1_003)));
}

#[test]
fn someone_admitted_after_missing_a_round_keeps_their_points_and_adds_none_to_others() {
    for rounds in [2, 3] {
        let first = done(&start(&gathering(true, rounds)), BO, Some(4), 1).expire_round(1);
        let second = start(&first.remove(OWNER, &name(BO)).unwrap());
        let admit = |race: &Race| race.admit(OWNER, &Player::guest(BO)).unwrap();
        let cy_wins = |race: &Race| done(race, CY, Some(4), 1);
        let mut ways_back = vec![admit(&cy_wins(&second))];
        if rounds == 3 {
            ways_back.push(join(&cy_wins(&admit(&second)), BO));
        }
        for race in ways_back {
            let race = race.changed(Race::cut_short);
            assert_eq!([BO, CY].map(|id| race.racer(id).unwrap().points), [2, 1]);
            assert!(race.racer(BO).unwrap().has_sat_out());
        }
    }
}

#[test]
fn time_runs_out_only_for_those_who_are_not_done_and_only_in_its_own_round() {
    let race = done(&start(&gathering(true, 2)), BO, None, 1);
    let outcomes = |race: &Race| [BO, CY].map(|id| race.racer(id).unwrap().outcome.unwrap());
    for ended in [race.expire_round(1), race.finish(OWNER, &presence(true)).unwrap()] {
        assert_eq!(outcomes(&ended), [Outcome::Resigned, Outcome::OutOfTime]);
        assert!(start(&ended).expire_round(1).is_running());
    }
}

#[test]
fn a_round_whose_last_game_expires_is_over_and_the_next_can_start() {
    let race = done(&start(&gathering(true, 2)), BO, Some(4), 1);
    let race = race.lose_game(race.unfinished_game_of(CY).unwrap());
    assert_eq!(race.stage, Stage::Between);
    let next = start(&race);
    assert!(next.unfinished_game_of(BO).is_some());
    assert!(next.racer(CY).unwrap().has_dropped_out());
}

#[test]
fn a_guests_part_goes_to_their_account_unless_that_has_its_own() {
    let hand_over = |race: &Race, guest, account| race.hand_over(GuestId::of(guest), account);
    for refereed in [false, true] {
        let race = gathering(refereed, 1);
        assert_eq!(hand_over(&race, OWNER, ACCOUNT).owner, ACCOUNT);
        assert!(hand_over(&start(&race), BO, ACCOUNT).unfinished_game_of(ACCOUNT).is_some());
        let removed = race.remove(OWNER, &name(BO)).unwrap();
        assert!(hand_over(&removed, BO, ACCOUNT).has_removed(ACCOUNT));

        for race in [start(&race), removed, race] {
            for (guest, account) in [(OWNER, BO), (BO, OWNER), (BO, CY), (CY, BO)] {
                let race = hand_over(&race, guest, account);
                let mut everyone = ids(&race.racers);
                everyone.extend(ids(&race.removed).into_iter().chain(race.referee()));
                assert!(everyone.contains(&race.owner));
                assert_eq!(everyone.iter().filter(|&&id| id == account).count(), 1);
            }
        }
    }
}

#[test]
fn a_series_never_passes_to_an_account_that_is_only_waiting_to_race_in_it() {
    let between = start(&gathering(false, 2)).expire_round(1);
    let waiting = join(&between.admit(OWNER, &Player::guest(ACCOUNT)).unwrap(), ACCOUNT);
    let ended = waiting.hand_over(GuestId::of(OWNER), ACCOUNT).changed(Race::cut_short);
    assert!(ended.racer(ended.owner).is_some());
}

#[test]
fn a_game_that_expires_is_taken_from_a_removed_racer_too() {
    let race = start(&gathering(true, 2));
    let game = race.racer(BO).unwrap().game.unwrap();
    let race = race.remove(OWNER, &name(BO)).unwrap().lose_game(game);
    assert_eq!(race.removed[0].game, None);
}
