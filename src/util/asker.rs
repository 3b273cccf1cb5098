//! The address that a task is working for. Shared threads and allowances go by it, and it would
//! otherwise have to be an argument of every query.

use std::net::IpAddr;

tokio::task_local! {
    static ASKER: Option<IpAddr>;
}

/// `None` for the server's own work.
pub(crate) fn current() -> Option<IpAddr> {
    ASKER.try_with(|asker| *asker).ok().flatten()
}

pub(crate) fn on_behalf_of<F: Future>(address: IpAddr, work: F) -> impl Future<Output = F::Output> {
    ASKER.scope(Some(address), work)
}

/// For small work that others may be waiting on, which must not queue behind one address's backlog.
pub(crate) fn as_the_server<F: Future>(work: F) -> impl Future<Output = F::Output> {
    ASKER.scope(None, work)
}
