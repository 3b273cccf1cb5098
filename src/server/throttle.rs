//! Keeps cryptography, which runs among the sessions, from holding them up.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use futures::future::poll_immediate;
use tokio::sync::Mutex;
use tokio::time::sleep;

use crate::cost::Payer;

/// Runs `work` a step at a time, and rests while its address has had more than its share of a core.
///
/// With a `turn`, which all handshakes share, each step waits for that. A crowd that arrives at
/// once then queues there, and not ahead of players' moves.
pub(super) async fn throttled<T>(
    work: impl Future<Output = T>,
    payer: &Payer,
    turn: Option<&Mutex<()>>,
) -> T {
    let mut work = pin!(work);
    loop {
        let rest = payer.wait_for_work();
        if !rest.is_zero() {
            Box::pin(sleep(rest)).await;
        }
        let turn = match turn {
            Some(turn) => Some(turn.lock().await),
            None => None,
        };
        if let Some(done) = poll_immediate(payer.meter_task(work.as_mut())).await {
            return done;
        }
        drop(turn);
        until_woken().await;
    }
}

/// Returns `Pending` once. The poll of `work` before it has registered the waker.
async fn until_woken() {
    let mut has_waited = false;
    poll_fn(|_| {
        if has_waited {
            return Poll::Ready(());
        }
        has_waited = true;
        Poll::Pending
    })
    .await;
}
