//! What a session must wake for by itself: its player idling, or a shared move waiting too long.

use std::pin::Pin;
use std::time::Duration;

use protocol::GoodbyeReason;
use tokio::time::{Instant, Sleep};

use super::Client;

/// How long the alarm sleeps when nothing is due.
const NOTHING_DUE: Duration = Duration::from_secs(86_400);

/// A deadline that moves later does not reset the timer. Waking early once is cheaper.
pub(crate) fn set_alarm(client: &Client, alarm: Pin<&mut Sleep>) {
    match overdue_at(client).into_iter().chain(idle_at(client)).min() {
        Some(due) if due < alarm.deadline() || alarm.is_elapsed() => alarm.reset(due),
        None if alarm.is_elapsed() => alarm.reset(Instant::now() + NOTHING_DUE),
        _ => {}
    }
}

pub(crate) fn ring(client: &mut Client) {
    let limits = &client.app.config.limits;
    if let Some((seat, timeout)) = client.place.seat().zip(limits.turn_seconds.duration()) {
        seat.cursor.table.open_turn_if_overdue(timeout);
    }
    if idle_at(client).is_some_and(|due| due <= Instant::now()) {
        let minutes = limits.idle_minutes.0;
        let text = format!("You have been idle for {minutes} minutes, so this connection ends.");
        client.dismiss(GoodbyeReason::Idle, &text);
    }
}

fn idle_at(client: &Client) -> Option<Instant> {
    if client.is_waiting() {
        return None;
    }
    Some(client.active_at + client.app.config.limits.idle_minutes.duration()?)
}

fn overdue_at(client: &Client) -> Option<Instant> {
    client.place.seat()?.cursor.table.overdue_at(client.app.config.limits.turn_seconds.duration()?)
}
