use std::time::Duration;

use tokio::time::advance;

use super::*;
use crate::config::Cap;

fn two_payers(limits: Limits) -> [Payer; 2] {
    let ledger = Ledger::new(limits, Clock::SYSTEM);
    [1, 2].map(|host| ledger.payer([127, 0, 0, host].into()))
}

fn lines_logged(payer: &Payer, tries: u32) -> u32 {
    let mut logged = 0;
    for _ in 0..tries {
        payer.log(|| logged += 1);
    }
    logged
}

#[tokio::test(start_paused = true)]
async fn after_a_burst_an_address_logs_one_line_a_second_and_costs_another_none() {
    let [flooder, stranger] = two_payers(Limits::default());
    assert_eq!(lines_logged(&flooder, 5_000), 1_001);
    advance(Duration::from_secs(60)).await;
    assert_eq!(lines_logged(&flooder, 5_000), 60);
    assert_eq!(lines_logged(&stranger, 100), 100);
}

#[tokio::test(start_paused = true)]
async fn a_workers_time_is_booked_to_the_address_that_asked() {
    let [asker, stranger] = two_payers(Limits::default());
    let worker = Worker::spawn("test", 1, || ()).unwrap();
    let work = |(): &mut ()| (0..100_000_u64).map(std::hint::black_box).sum::<u64>();
    // Time stands still here, so what is booked only adds up.
    for _ in 0..100_000 {
        worker.run(&asker, work).await.unwrap();
        if asker.is_heavy() {
            break;
        }
    }
    assert!(asker.is_heavy());
    assert!(!asker.urgent().is_heavy());
    assert!(!stranger.is_heavy());
}

#[tokio::test(start_paused = true)]
async fn a_slow_step_makes_an_address_rest_for_twice_as_long_less_its_burst() {
    let [payer, _] = two_payers(Limits::default());
    payer.meter_task(std::pin::pin!(advance(Duration::from_secs(1)))).await;
    assert_eq!(payer.wait_for_line().as_millis(), 1_499);
}

#[test]
fn lifting_the_pace_of_lines_lifts_the_whole_budget() {
    let limits = Limits { moves_per_address_per_day: Cap(1), ..Limits::default() };
    for (lines_per_second, is_lifted) in [(Cap(0), true), (Cap(20), false)] {
        let [payer, _] = two_payers(Limits { lines_per_second, ..limits });
        payer.book_rows(1);
        assert_eq!(payer.check_rows().is_ok(), is_lifted);
        assert_eq!(lines_logged(&payer, 5_000) == 5_000, is_lifted);
    }
}
