//! Windows. `unix.rs` says what each item is for.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use socket2::{Socket, TcpKeepalive};
use tokio::process::{Child, Command};
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

use crate::DiskSpace;

pub const MAY_OWN_ITS_WINDOW: bool = true;

pub const PORT_DENIED_ADVICE: &str = "Windows or another program has reserved that port: free it";

// A new file takes the access rules of its folder, and those in a user's profile keep others out.

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn create_private(path: &Path) -> io::Result<File> {
    File::create_new(path)
}

pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A lock belongs to one handle here, so closing another drops none.
pub fn may_write(path: &Path) -> bool {
    File::options().write(true).open(path).is_ok()
}

/// A folder cannot be opened as a file here, and NTFS keeps a journal of its names.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn disk_space(folder: &Path) -> io::Result<DiskSpace> {
    let disk = fs4::statvfs(std::path::absolute(folder)?)?;
    Ok(DiskSpace { free: disk.available_space(), total: disk.total_space() })
}

/// There is no such limit.
pub fn raise_open_file_limit() -> io::Result<()> {
    Ok(())
}

/// Windows counts a thread's time in steps of 16 ms, and a move takes microseconds. The clock on
/// the wall is nearer the truth.
pub fn thread_cpu_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Windows by itself prefers a thread that a socket has woken.
pub fn lower_thread_priority() {}

pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = ctrl_c()?;
    let mut break_key = ctrl_break()?;
    let mut window_closed = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = window_closed.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

pub fn enable_colour() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

/// A port is free again at once here, and `SO_REUSEADDR` would let two servers share it.
pub fn prepare_listener(socket: &Socket, is_ipv6: bool) -> io::Result<()> {
    if is_ipv6 {
        socket.set_only_v6(false)?;
    }
    Ok(())
}

pub fn keep_alive(socket: &Socket, first: Duration, interval: Duration) -> io::Result<()> {
    socket.set_tcp_keepalive(&TcpKeepalive::new().with_time(first).with_interval(interval))
}

/// Windows gives up after five retransmissions.
pub fn limit_retransmission(_: &Socket, _: Duration) -> io::Result<()> {
    Ok(())
}

/// Nothing watches over it here, but Ctrl-C and a closing window reach all who share the console.
pub(crate) fn shell(line: &str, arguments: &[String]) -> Command {
    let mut command = Command::new("cmd");
    command.args(["/D", "/S", "/C"]).raw_arg(format!("\"{line} {}\"", arguments.join(" ")));
    command.stdin(Stdio::null());
    command
}

pub(crate) fn kill_tree(id: u32, shell: &mut Child) {
    // The number of a shell that has ended may be another process's by now.
    if shell.id().is_some() {
        let arguments = ["/T", "/F", "/PID", &id.to_string()];
        _ = std::process::Command::new("taskkill").args(arguments).output();
        _ = shell.start_kill();
    }
}

pub fn found_no_program(status: ExitStatus) -> bool {
    status.code() == Some(9009)
}
