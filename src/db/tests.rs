//! The reader threads, with real payers.

use std::time::Duration;

use tokio::time::advance;

use super::Store;
use crate::config::Limits;
use crate::cost::Ledger;
use crate::util::clock::Clock;

#[tokio::test(start_paused = true)]
async fn a_strangers_query_does_not_wait_behind_that_of_a_busy_address() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), Clock::SYSTEM).unwrap();
    let ledger = Ledger::new(Limits::default(), Clock::SYSTEM);
    let [busy, stranger] = [1, 2].map(|host| ledger.payer([127, 0, 0, host].into()));
    busy.meter_task(std::pin::pin!(advance(Duration::from_secs(1)))).await;
    let (finish, told_to_finish) = std::sync::mpsc::channel();
    let slow = store.read(&busy, move |_| Ok(told_to_finish.recv_timeout(Duration::from_secs(30))));
    let quick = store.read(&stranger, move |_| Ok(finish.send(())));
    let (slow, quick) = tokio::join!(biased; slow, quick);
    assert!(slow.unwrap().is_ok());
    assert!(quick.unwrap().is_ok());
}
