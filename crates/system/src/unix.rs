//! Linux, macOS and the BSDs.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, IsTerminal, stdout};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};
use rustix::time::{ClockId, clock_gettime};
use socket2::{Socket, TcpKeepalive};
use tokio::process::{Child, Command};
use tokio::signal::unix::{SignalKind, signal};

use crate::DiskSpace;

const OWNER_ALONE: u32 = 0o600;

/// Whether a program may have been started by a double click, in a window that closes as it ends.
pub const MAY_OWN_ITS_WINDOW: bool = false;

/// What a host can do about a port that the system will not give.
pub const PORT_DENIED_ADVICE: &str = if cfg!(target_os = "linux") {
    "Ports below 1024 need privileges: run 'sudo setcap cap_net_bind_service=+ep' on this program"
} else {
    "Ports below 1024 need privileges: start this program with sudo"
};

/// Makes a folder that only its owner can open, and any above it that are missing.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(path)
}

/// Makes a new file that only its owner can read.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().mode(OWNER_ALONE).write(true).create_new(true).open(path)
}

/// Takes away everyone else's access to a file, if they have any.
pub fn make_private(path: &Path) -> io::Result<()> {
    if path.metadata()?.permissions().mode() & 0o077 != 0 {
        fs::set_permissions(path, Permissions::from_mode(OWNER_ALONE))?;
    }
    Ok(())
}

/// Asks without opening the file, since closing it would drop this process's locks on it.
pub fn may_write(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK).is_ok()
}

/// Makes the names in a folder outlast a power cut.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

pub fn disk_space(folder: &Path) -> io::Result<DiskSpace> {
    let disk = rustix::fs::statvfs(folder)?;
    let bytes = |blocks: u64| blocks.saturating_mul(disk.f_frsize);
    Ok(DiskSpace { free: bytes(disk.f_bavail), total: bytes(disk.f_blocks) })
}

/// Lets the process hold as many sockets as the system allows.
pub fn raise_open_file_limit() -> io::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX).map(drop)
}

/// A clock that runs while the calling thread works.
pub fn thread_cpu_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::from_secs(time.tv_sec.unsigned_abs()) + Duration::from_nanos(time.tv_nsec as u64)
}

/// Lets the calling thread run only when the others have nothing to do.
pub fn lower_thread_priority() {
    // Elsewhere niceness belongs to the whole process. The work is done at any priority.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
}

/// Resolves on Ctrl-C, on SIGTERM, or when the terminal closes. All are caught from this call on.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let hangup = if is_under_nohup() { None } else { Some(signal(SignalKind::hangup())?) };
    // Caught and ignored, so that a limit on file size fails a write and not the process.
    drop(signal(SignalKind::from_raw(Signal::XFSZ.as_raw()))?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup?.recv().await } => {}
        }
    })
}

/// `nohup` has SIGHUP ignored, and catching it would undo that. Linux tells which signals are
/// ignored. Elsewhere we go by `nohup` also taking standard output off the terminal.
fn is_under_nohup() -> bool {
    let ignores_hangup = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u64::from_str_radix(mask.trim(), 16).ok()? & 1 == 1)
    };
    ignores_hangup().unwrap_or_else(|| !stdout().is_terminal())
}

/// Has the terminal obey colour codes, and returns whether it will.
pub fn enable_colour() -> bool {
    true
}

/// Lets a restarted server have its port at once, and one on `[::]` take IPv4 too.
pub fn prepare_listener(socket: &Socket, is_ipv6: bool) -> io::Result<()> {
    // OpenBSD has no sockets that take both kinds of address.
    if is_ipv6 && cfg!(not(target_os = "openbsd")) {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)
}

/// Probes a connection that has been quiet for `first`, and then at each `interval`.
#[cfg_attr(target_os = "openbsd", expect(unused_variables))]
pub fn keep_alive(socket: &Socket, first: Duration, interval: Duration) -> io::Result<()> {
    let keepalive = TcpKeepalive::new().with_time(first);
    #[cfg(not(target_os = "openbsd"))]
    let keepalive = keepalive.with_interval(interval);
    socket.set_tcp_keepalive(&keepalive)
}

/// Ends a connection whose output has gone unacknowledged for `limit`. Only Linux can be told to.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn limit_retransmission(socket: &Socket, limit: Duration) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(limit))?;
    Ok(())
}

/// The command that has the shell run `line`, with `arguments` added.
pub(crate) fn shell(line: &str, arguments: &[String]) -> Command {
    // Standard input is a pipe from us, which closes however we end, even by SIGKILL. A subshell
    // waits for that, and then kills the whole process group.
    let watchdog = "exec 3<&0 </dev/null; (read _ <&3; kill -KILL 0) 2>/dev/null & exec 3<&-";
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(format!("{watchdog}; {line} \"$@\"")).arg("sh").args(arguments);
    command.stdin(Stdio::piped()).process_group(0);
    command
}

/// Kills such a shell, whose process has this `id`, and all that it has started.
pub(crate) fn kill_tree(id: u32, _: &mut Child) {
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        // It fails only if they are all gone already.
        _ = kill_process_group(group, Signal::KILL);
    }
}

/// Whether the shell has ended so because the line named nothing that it could run.
pub fn found_no_program(status: ExitStatus) -> bool {
    matches!(status.code(), Some(126 | 127))
}
