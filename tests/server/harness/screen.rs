//! A real client under a pseudo-terminal, and an emulator that says what its screen shows.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Condvar, Mutex};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};

use super::ChildExt;
use super::TIMEOUT;

/// Tall enough that nothing scrolls off.
const ROWS: NonZeroU16 = NonZeroU16::new(300).unwrap();

pub(crate) struct Screen {
    child: Child,
    pty: Arc<Pty>,
    terminal: Arc<(Mutex<vt100::Parser>, Condvar)>,
}

/// The row that the cursor is on, with a `|` at the cursor.
fn cursor_row(screen: &vt100::Screen) -> String {
    let (row, column) = screen.cursor_position();
    let part = |from, to| screen.rows(from, to - from).nth(row.into()).unwrap();
    format!("{}|{}", part(0, column), part(column, screen.size().1.get()))
}

impl Screen {
    pub(crate) fn run(call: &[impl AsRef<str>], terminal_name: &str, columns: u16) -> Self {
        let (pty, pts) = open().unwrap();
        pty.resize(Size::new(ROWS.get(), columns)).unwrap();
        let command = Command::new(call[0].as_ref()).args(call[1..].iter().map(AsRef::as_ref));
        let child = command.env("TERM", terminal_name).spawn(pts).unwrap();
        let terminal =
            (Mutex::new(vt100::Parser::new(ROWS, columns.try_into().unwrap(), 0)), Condvar::new());
        let screen = Self { child, pty: Arc::new(pty), terminal: Arc::new(terminal) };
        let (pty, terminal) = (Arc::clone(&screen.pty), Arc::clone(&screen.terminal));
        std::thread::spawn(move || {
            let mut piece = [0; 4_096];
            while let Ok(length @ 1..) = (&*pty).read(&mut piece) {
                terminal.0.lock().unwrap().process(&piece[..length]);
                terminal.1.notify_all();
            }
        });
        screen
    }

    pub(crate) fn types(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, columns: u16) -> &mut Self {
        self.terminal.0.lock().unwrap().screen_mut().set_size(ROWS, columns.try_into().unwrap());
        self.pty.resize(Size::new(ROWS.get(), columns)).unwrap();
        self
    }

    #[track_caller]
    fn waits(&mut self, wanted: &str, is_there: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let (terminal, changed) = &*self.terminal;
        let is_missing = |terminal: &mut vt100::Parser| !is_there(terminal.screen());
        let (terminal, wait) =
            changed.wait_timeout_while(terminal.lock().unwrap(), TIMEOUT, is_missing).unwrap();
        let (contents, row) = (terminal.screen().contents(), cursor_row(terminal.screen()));
        drop(terminal);
        assert!(
            !wait.timed_out(),
            "{wanted:?} never showed. The cursor is at {row:?} in:\n{contents}"
        );
        self
    }

    /// Waits until `text` is anywhere on the screen.
    #[track_caller]
    pub(crate) fn shows(&mut self, text: &str) -> &mut Self {
        self.waits(text, |screen| screen.contents().contains(text))
    }

    /// Waits until the cursor's row is `row`, in which a `|` marks the cursor.
    #[track_caller]
    pub(crate) fn is_at(&mut self, row: &str) -> &mut Self {
        self.waits(row, |screen| cursor_row(screen) == row)
    }

    pub(crate) fn contents(&self) -> String {
        self.terminal.0.lock().unwrap().screen().contents()
    }

    /// Waits until the editor has taken over, which shows in its asking for marked pastes.
    #[track_caller]
    pub(crate) fn is_edited(&mut self) -> &mut Self {
        self.waits("the start of marked pastes", vt100::Screen::bracketed_paste)
    }

    /// Waits until the terminal is back to sending pasted text as it is.
    #[track_caller]
    pub(crate) fn is_restored(&mut self) -> &mut Self {
        self.waits("the end of marked pastes", |screen| !screen.bracketed_paste())
    }

    pub(crate) fn exit_status(&mut self) -> ExitStatus {
        self.child.wait_in_time()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
