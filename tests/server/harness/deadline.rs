//! Waiting for other programs. Every wait has a deadline, so a test fails and never hangs.

use std::io::{self, BufReader, Read};
use std::process::{Child, ChildStdout, Command, ExitStatus, Output};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use super::TIMEOUT;

/// Runs `wait`, which ends when the process does at the latest. Kills one that takes too long.
#[track_caller]
fn with_deadline<T>(process: Pid, wait: impl FnOnce() -> T) -> T {
    let (done, finished) = mpsc::channel::<()>();
    let watchdog = thread::spawn(move || {
        let is_late = finished.recv_timeout(TIMEOUT) == Err(RecvTimeoutError::Timeout);
        if is_late {
            let _ = kill_process(process, Signal::KILL);
        }
        is_late
    });
    let result = wait();
    drop(done);
    assert!(!watchdog.join().unwrap(), "a program took over {TIMEOUT:?}, and was killed");
    result
}

/// A program's output, with a deadline on each read.
pub(crate) struct TimedOutput(Pid, ChildStdout);

impl Read for TimedOutput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        with_deadline(self.0, || self.1.read(buffer))
    }
}

pub(crate) trait ChildExt {
    fn take_stdout(&mut self) -> BufReader<TimedOutput>;
    fn wait_in_time(&mut self) -> ExitStatus;
    fn output_in_time(self) -> Output;
}

impl ChildExt for Child {
    fn take_stdout(&mut self) -> BufReader<TimedOutput> {
        BufReader::new(TimedOutput(Pid::from_child(self), self.stdout.take().unwrap()))
    }

    #[track_caller]
    fn wait_in_time(&mut self) -> ExitStatus {
        with_deadline(Pid::from_child(self), || self.wait().unwrap())
    }

    #[track_caller]
    fn output_in_time(self) -> Output {
        with_deadline(Pid::from_child(&self), || self.wait_with_output().unwrap())
    }
}

pub(crate) trait CommandExt {
    /// Runs the command to its end. It cannot be run again.
    fn run_in_time(&mut self) -> Output;
}

impl CommandExt for Command {
    #[track_caller]
    fn run_in_time(&mut self) -> Output {
        let mut command = std::mem::replace(self, Command::new(""));
        let called = format!("{command:?}");
        let (done, finished) = mpsc::channel();
        thread::spawn(move || done.send(command.output()));
        let Ok(output) = finished.recv_timeout(TIMEOUT) else {
            panic!("{called} took over {TIMEOUT:?}");
        };
        output.unwrap()
    }
}
