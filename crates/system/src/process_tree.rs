//! A command line that is run by the system's shell, and never outlives this program.

use std::io;
use std::process::{ExitStatus, Stdio};

use tokio::process::{Child, ChildStderr, ChildStdin};

use crate::os::{kill_tree, shell};

/// Dropping it kills the shell, and all that the shell has started.
pub struct ProcessTree {
    shell: Child,
    /// `None` once it has been killed, since its number may then go to another process.
    id: Option<u32>,
    /// The shell takes the closing of this pipe as the sign that we are gone.
    _lifeline: Option<ChildStdin>,
}

impl ProcessTree {
    /// Runs `line` with `arguments` added, and without the variable `withheld`. Returns its error
    /// output too. It has no input, and its standard output is thrown away.
    pub fn spawn(
        line: &str,
        arguments: &[String],
        withheld: &str,
    ) -> io::Result<(Self, ChildStderr)> {
        let mut command = shell(line, arguments);
        command.env_remove(withheld).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut shell = command.spawn()?;
        let errors = shell.stderr.take();
        let tree = Self { id: shell.id(), _lifeline: shell.stdin.take(), shell };
        Ok((tree, errors.ok_or(io::ErrorKind::BrokenPipe)?))
    }

    /// Waits for the command itself to end. Cancel safe.
    pub async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.shell.wait().await
    }

    pub fn kill(&mut self) {
        if let Some(id) = self.id.take() {
            kill_tree(id, &mut self.shell);
        }
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}
