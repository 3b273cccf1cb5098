//! Threads for work that must not hold up the runtime. Each queue is round-robin by IP address.

use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::{io, thread};

use parking_lot::{Condvar, Mutex};
use protocol::{Code, Refusal};
use tokio::sync::oneshot;

use super::Payer;
use super::fair_queue::FairQueue;

/// Waits for its thread to end when it is dropped.
pub(crate) struct Thread(Option<thread::JoinHandle<()>>);

impl Thread {
    pub(crate) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        thread::Builder::new().name(name.into()).spawn(work).map(Some).map(Self)
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

struct Jobs<S> {
    /// `None` once the worker is dropped.
    queue: Mutex<Option<FairQueue<Option<IpAddr>, Job<S>>>>,
    changed: Condvar,
}

/// A thread that owns an `S` and runs jobs on it, one at a time.
pub(crate) struct Worker<S = ()> {
    jobs: Arc<Jobs<S>>,
    max_per_address: usize,
    _thread: Thread,
}

impl<S: 'static> Worker<S> {
    /// Each job is asked for by a connection, and an address has at most `max_per_address` waiting.
    pub(crate) fn spawn(
        name: &str,
        max_per_address: usize,
        set_up: impl FnOnce() -> S + Send + 'static,
    ) -> io::Result<Self> {
        let jobs =
            Arc::new(Jobs { queue: Mutex::new(Some(FairQueue::new())), changed: Condvar::new() });
        let source = Arc::clone(&jobs);
        let work = move || {
            let mut state = set_up();
            while let Some(job) = source.next() {
                // A panic fails its own job and no other.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
            }
        };
        Ok(Self { jobs, max_per_address, _thread: Thread::spawn(name, work)? })
    }

    /// Books the job's time to `payer`. Refuses at once an address that has too many jobs waiting.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        payer: &Payer,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        let queue_key = payer.queue_key();
        let payer = payer.clone();
        let job = Box::new(move |state: &mut S| drop(answer.send(payer.meter_job(|| job(state)))));
        match &mut *self.jobs.queue.lock() {
            Some(queue) if queue.waiting(queue_key) < self.max_per_address => {
                queue.push(queue_key, job)
            }
            _ => drop(job),
        }
        self.jobs.changed.notify_one();
        let busy = || {
            Code::Busy.because("The server is too busy for that now.").advise("Try again shortly.")
        };
        wait_for(answered).await.ok_or_else(busy)
    }
}

impl<S> Jobs<S> {
    fn next(&self) -> Option<Job<S>> {
        let mut queue = self.queue.lock();
        loop {
            match queue.as_mut()?.pop() {
                Some(job) => return Some(job),
                None => self.changed.wait(&mut queue),
            }
        }
    }
}

/// Jobs that are still queued are dropped, since no one is left to take their results.
impl<S> Drop for Worker<S> {
    fn drop(&mut self) {
        self.jobs.queue.lock().take();
        self.jobs.changed.notify_one();
    }
}

/// Another thread's answer, or `None` if it gave up.
pub(crate) async fn wait_for<T>(answer: oneshot::Receiver<T>) -> Option<T> {
    // Paused time leaps ahead whenever no task can run, unless a blocking task is under way.
    #[cfg(test)]
    let _hold_time = {
        let (hold, held) = std::sync::mpsc::channel::<()>();
        tokio::task::spawn_blocking(move || held.recv());
        hold
    };
    answer.await.ok()
}

#[cfg(test)]
mod tests {
    use futures::future::join_all;

    use super::*;
    use crate::config::Limits;
    use crate::cost::Ledger;
    use crate::util::clock::Clock;

    #[tokio::test]
    async fn one_address_neither_goes_before_another_nor_takes_its_room() {
        let (release, released) = std::sync::mpsc::channel::<()>();
        let worker = Worker::spawn("test", 3, move || released.recv().map_or(0, |()| 0)).unwrap();
        let ledger = Ledger::new(Limits::default(), Clock::SYSTEM);
        let next_number = async |host| {
            let payer = ledger.payer([127, 0, 0, host].into());
            worker.run(&payer, |count: &mut u32| std::mem::replace(count, *count + 1)).await
        };
        let all = join_all([1, 1, 1, 1, 2].map(next_number));
        let (numbers, ()) = tokio::join!(biased; all, async { drop(release) });
        let numbers = Vec::from_iter(numbers.into_iter().map(Result::ok));
        assert_eq!(numbers, [Some(0), Some(2), Some(3), None, Some(1)]);
    }
}
