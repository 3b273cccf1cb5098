//! Counts what a server does under callgrind. Unlike a time, a count repeats on a noisy machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::Process;

/// In the server's folder. Callgrind adds the number of each dump to this name.
const OUTPUT: &str = "callgrind.out";

/// What a server did for some piece of work. Instructions inside the kernel are not counted.
pub(crate) struct Counts {
    pub instructions: u64,
    pub system_calls: u64,
    pub allocations: u64,
}

pub(crate) fn is_installed() -> bool {
    Command::new("valgrind").arg("--version").output().is_ok()
}

/// What stands before the server's own command line.
pub(crate) fn wrapper() -> Vec<String> {
    let words = "valgrind --tool=callgrind --collect-systime=yes --compress-strings=no";
    let mut words: Vec<String> = words.split(' ').map(String::from).collect();
    words.push(format!("--callgrind-out-file={OUTPUT}"));
    words
}

/// A dump begins every count afresh. Callgrind's `zero` would keep the system calls made so far.
pub(crate) fn start_counting(server: &Process) -> Result<()> {
    dump(server)
}

/// Ends the one count of a server that runs in `folder`, and keeps its profile under `name`.
pub(crate) fn finish_counting(server: &Process, folder: &Path, name: &str) -> Result<Counts> {
    dump(server)?;
    let profile = fs::read_to_string(folder.join(format!("{OUTPUT}.2")))?;
    fs::create_dir_all(profiles())?;
    fs::write(profiles().join(name), &profile)?;
    // Outside valgrind, reading the clock does not enter the kernel.
    let clock_readings = calls(&profile, |_, callee| callee.starts_with("clock_gettime"))?;
    let allocations = calls(&profile, is_allocation)?;
    ensure!(allocations > 0, "the profile names no call into mimalloc");
    Ok(Counts {
        instructions: total(&profile, "Ir")?,
        system_calls: total(&profile, "sysCount")?.saturating_sub(clock_readings),
        allocations,
    })
}

/// The folder in which profiles are kept, for `callgrind_annotate`.
pub(crate) fn profiles() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("profiles")
}

fn dump(server: &Process) -> Result<()> {
    let output = Command::new("vgdb").arg(format!("--pid={}", server.id())).arg("dump").output()?;
    ensure!(output.status.success(), "vgdb failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

fn total(profile: &str, event: &str) -> Result<u64> {
    let words = |heading| {
        let line = profile.lines().find_map(|line| line.strip_prefix(heading));
        line.map(str::split_whitespace).with_context(|| format!("a profile has no {heading}"))
    };
    let found = words("events:")?.zip(words("totals:")?).find(|(name, _)| *name == event);
    Ok(found.with_context(|| format!("a profile has no count of {event}"))?.1.parse()?)
}

/// A call into mimalloc from outside it, such as `mi_malloc_aligned` or `mi_realloc`.
fn is_allocation(caller: &str, callee: &str) -> bool {
    let is_mimalloc = |name: &str| name.trim_start_matches('_').starts_with("mi_");
    is_mimalloc(callee) && callee.contains("alloc") && !is_mimalloc(caller)
}

/// How many calls there were between the pairs of functions that `is_wanted` picks. A profile names
/// a caller with `fn=`, then each function that it calls with `cfn=`, and how often with `calls=`.
fn calls(profile: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Result<u64> {
    let mut caller = "";
    let mut callee = "";
    let mut count = 0;
    for line in profile.lines() {
        match line.split_once('=') {
            Some(("fn", name)) => caller = name,
            Some(("cfn", name)) => callee = name,
            Some(("calls", figures)) if is_wanted(caller, callee) => {
                count += figures.split(' ').next().unwrap_or(figures).parse::<u64>()?;
            }
            _ => {}
        }
    }
    Ok(count)
}
