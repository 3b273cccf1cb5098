//! A board as bots are sent it.

use games::zero::{Board, Event, Item, Outcome, Placement, Play, Scene};
use protocol::{Bomb, BombOperation, BombPlay, Grid, ZeroEvent, ZeroOutcome, ZeroState};

pub(super) fn state(scene: &Scene) -> ZeroState {
    ZeroState {
        options: scene.options.into(),
        board: grid(&scene.board),
        steps: scene.steps,
        target: scene.target,
        outcome: scene.outcome.map(outcome),
    }
}

pub(super) fn event(event: &Event) -> ZeroEvent {
    match *event {
        Event::Played(ref played) => ZeroEvent::Played(play(played)),
        Event::Undone(ref undone) => ZeroEvent::Undone(play(undone)),
        Event::Cleared { steps, outcome: how } => {
            ZeroEvent::Cleared { steps, outcome: outcome(how) }
        }
        Event::Lost => ZeroEvent::Lost,
        Event::Restarted => ZeroEvent::Restarted,
        Event::Hinted => ZeroEvent::Hinted,
        Event::Ended { outcome: how } => ZeroEvent::Ended { outcome: outcome(how) },
    }
}

pub(crate) fn grid(board: &Board) -> Grid {
    board.rows().map(Vec::from).collect()
}

pub(super) fn bomb(item: Item) -> Bomb {
    Bomb {
        id: item.id(),
        name: item.to_string(),
        cost: item.cost(),
        cells: item.shape().iter().map(|row| row.to_vec()).collect(),
        operation: if item.is_super() { BombOperation::Divide } else { BombOperation::Subtract },
        blank: item.blank(),
    }
}

fn play(Play { placement, steps, changes }: &Play) -> BombPlay {
    let Placement { item, row, col } = *placement;
    let changes = changes.iter().map(|&change| change.into()).collect();
    BombPlay { item: item.id(), row, col, steps: *steps, changes }
}

fn outcome(outcome: Outcome) -> ZeroOutcome {
    match outcome {
        Outcome::Won => ZeroOutcome::Won,
        Outcome::Finished => ZeroOutcome::Finished,
        Outcome::Lost => ZeroOutcome::Lost,
        Outcome::Resigned => ZeroOutcome::Resigned,
        Outcome::OutOfTime => ZeroOutcome::OutOfTime,
        Outcome::Removed => ZeroOutcome::Removed,
    }
}
