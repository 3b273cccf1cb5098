//! Threads for work that must not hold up the runtime, each behind a bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{io, thread};

use tokio::sync::{mpsc, oneshot};

use crate::refusal::{Code, Refusal};

/// A thread and its queue. Dropping it lets the thread finish, and waits for that.
pub(crate) struct Queue<J> {
    // Fields drop in order: closing the queue is what ends the thread.
    pub jobs: mpsc::Sender<J>,
    _thread: Joined,
}

struct Joined(Option<thread::JoinHandle<()>>);

impl<J: Send + 'static> Queue<J> {
    pub(crate) fn spawn(
        name: &str,
        depth: usize,
        work: impl FnOnce(mpsc::Receiver<J>) + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel(depth);
        let thread = thread::Builder::new().name(name.into()).spawn(|| work(queue))?;
        Ok(Self { jobs, _thread: Joined(Some(thread)) })
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            let _ = thread.join();
        }
    }
}

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A thread that owns an `S` and runs jobs on it, one at a time.
pub(crate) struct Worker<S = ()>(Queue<Job<S>>);

impl<S: 'static> Worker<S> {
    pub(crate) fn spawn(
        name: &str,
        depth: usize,
        set_up: impl FnOnce() -> S + Send + 'static,
    ) -> io::Result<Self> {
        let work = |mut queue: mpsc::Receiver<Job<S>>| {
            let mut state = set_up();
            while let Some(job) = queue.blocking_recv() {
                // A panic fails its own job and no other.
                let _ = catch_unwind(AssertUnwindSafe(|| job(&mut state)));
            }
        };
        Queue::spawn(name, depth, work).map(Self)
    }

    /// Refuses at once when the queue is full, rather than keep a player waiting without end.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut S) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || Code::Busy.because("The server is too busy for that now. Try again shortly.");
        let (answer, answered) = oneshot::channel();
        let job = Box::new(move |state: &mut S| {
            if !answer.is_closed() {
                let _ = answer.send(job(state));
            }
        });
        self.0.jobs.try_send(job).map_err(|_| busy())?;
        wait_for(answered).await.ok_or_else(busy)
    }
}

/// Lets the calling thread run only when the players' threads have nothing to do.
pub(crate) fn lower_priority() {
    // Elsewhere niceness belongs to the whole process, which is not what is wanted.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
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
