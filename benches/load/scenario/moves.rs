//! CPU for a stored move, with everyone playing game after game, flat out.

use anyhow::Result;

use crate::bench::Bench;
use crate::client::Dialect;
use crate::measure::{Sample, flat_out, median, paired};
use crate::questline::Questline;
use crate::report::Row;
use crate::yardstick::Yardstick;

pub(super) async fn run(bench: &Bench) -> Result<()> {
    // Longer than a `look` run, so that games of both kinds end and start again within it.
    let (count, run_time) = (bench.crowd(1_000), 3 * bench.run_time);
    for dialect in Dialect::OURS {
        let ours = async || {
            let server = Questline::start()?;
            let mut bots = server.players(dialect, count, &bench.games.usual).await?;
            let sample = flat_out(&server.process, &mut bots, run_time).await?;
            server.kill_and_audit(&bots)?;
            // Starting the next game adds to the cost, but not to the count.
            Ok(Sample { work: bots.iter().map(|bot| bot.moves as usize).sum(), ..sample })
        };
        let other = async |server: Yardstick| {
            flat_out(&server.process, &mut server.bots(count).await?, bench.run_time).await
        };
        let rounds = paired(bench.rounds, ours, other).await?;
        let what = format!("CPU a stored move, {count} playing, {dialect}");
        Row::against_floor(&what, &rounds, 3.0).print();

        let rate = |sample: &Sample| (sample.work as f64 / sample.elapsed.as_secs_f64()) as u64;
        let what = format!("stored moves a second, {count} playing, {dialect}");
        Row::new(what, median(rounds.iter().map(|round| rate(&round.ours))))
            .floor(median(rounds.iter().map(|round| rate(&round.floor))))
            .print();
    }
    Ok(())
}
