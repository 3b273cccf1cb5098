//! A server's process: its life, and what `/proc` says that it uses.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::client::TIMEOUT;

/// Killed when dropped.
pub(crate) struct Process(Child);

/// Each thread's time on a CPU so far, user and system together, in nanoseconds.
pub(crate) struct CpuMark(HashMap<OsString, u64>);

/// A command whose process cannot outlive this one, even if this one is killed. Its first argument
/// is the program to run.
pub(crate) fn tethered() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["--bench", "--tethered"]);
    Ok(command)
}

/// The child's half of [`tethered`]. The request for a signal survives the `exec`.
pub(crate) fn become_tethered(program: &OsStr, arguments: &[OsString]) -> Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    Err(Command::new(program).args(arguments).exec().into())
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Result<Self> {
        Ok(Self(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?))
    }

    /// Waits for the line `listening on ADDRESS`.
    pub(crate) fn address(&mut self) -> Result<SocketAddr> {
        let line = self.wait_to_print("listening on ")?;
        Ok(line.trim_start_matches("listening on ").parse()?)
    }

    /// The first line of output that holds `words`.
    pub(crate) fn wait_to_print(&mut self, words: &str) -> Result<String> {
        let lines = self.printed();
        let found = std::iter::from_fn(|| lines.recv_timeout(TIMEOUT).ok())
            .find(|line| line.contains(words));
        found.with_context(|| format!("a server never printed {words:?}"))
    }

    /// The lines of output, once. They go on being read after no one wants them.
    pub(crate) fn printed(&mut self) -> mpsc::Receiver<String> {
        let (output, (sender, lines)) = (self.0.stdout.take(), mpsc::channel());
        std::thread::spawn(move || {
            for line in output
                .into_iter()
                .flat_map(|output| BufReader::new(output).lines().map_while(Result::ok))
            {
                let _ = sender.send(line);
            }
        });
        lines
    }

    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(crate) fn cpu_mark(&self) -> Result<CpuMark> {
        let mut threads = HashMap::new();
        for thread in fs::read_dir(self.path("task"))? {
            let thread = thread?;
            // A thread may end between the listing and the reading.
            if let Ok(stat) = fs::read_to_string(thread.path().join("schedstat")) {
                threads.insert(thread.file_name(), first_number(&stat)?);
            }
        }
        Ok(CpuMark(threads))
    }

    /// Thread by thread, so that an idle one that has ended does not take its past off the sum.
    pub(crate) fn cpu_since(&self, CpuMark(before): &CpuMark) -> Result<Duration> {
        let CpuMark(now) = self.cpu_mark()?;
        let spent = now.iter().map(|(thread, time)| time - before.get(thread).unwrap_or(&0));
        Ok(Duration::from_nanos(spent.sum()))
    }

    pub(crate) fn resident_kib(&self) -> Result<f64> {
        // Exact, where the count in `status` may lag.
        let memory = fs::read_to_string(self.path("smaps_rollup"))?;
        let (_, resident) = memory.split_once("Rss:").context("the server has gone")?;
        Ok(first_number(resident)? as f64)
    }

    pub(crate) fn descriptors(&self) -> Result<usize> {
        Ok(fs::read_dir(self.path("fd"))?.count())
    }

    /// By `SIGKILL`, so the server has no chance to save anything.
    pub(crate) fn kill(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }

    fn path(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.id())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn first_number(text: &str) -> Result<u64> {
    Ok(text.split_whitespace().next().unwrap_or_default().parse()?)
}
