//! Runs many clients' work at once on the driver's one thread.

use anyhow::Result;
use tokio::task::JoinSet;

/// The results, in the order that the jobs finished. The first failure cancels the rest.
pub(crate) async fn all<T: 'static>(
    jobs: impl IntoIterator<Item = impl Future<Output = Result<T>> + 'static>,
) -> Result<Vec<T>> {
    let mut running = JoinSet::new();
    for job in jobs {
        running.spawn_local(job);
    }
    let mut results = Vec::with_capacity(running.len());
    while let Some(result) = running.join_next().await {
        results.push(result??);
    }
    Ok(results)
}
