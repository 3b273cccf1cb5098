//! A raw connection, as netcat makes.

use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use super::TIMEOUT;

const PROMPTS: [&str; 12] = [
    "lobby", "party", "fight", "way", "zero", "again", "order", "watch", "wait", "replay",
    "password", "file",
];

pub(crate) struct Client {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace("\r\n", "\n")
}

/// Where the first prompt at the start of a line ends.
fn end_of_prompt(bytes: &[u8]) -> Option<usize> {
    let line_starts = (0..bytes.len()).filter(|&at| at == 0 || bytes[at - 1] == b'\n');
    line_starts.into_iter().find_map(|at| {
        let prompt =
            PROMPTS.iter().find(|word| bytes[at..].starts_with(format!("{word}> ").as_bytes()))?;
        Some(at + prompt.len() + 2)
    })
}

impl Client {
    pub(crate) fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        Self { stream, unread: Vec::new() }
    }

    pub(crate) fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    /// Reads until `end` finds where to stop. `None` if the connection ends first.
    pub(crate) fn try_read_until(
        &mut self,
        end: impl Fn(&[u8]) -> Option<usize>,
    ) -> Option<Vec<u8>> {
        loop {
            if let Some(end) = end(&self.unread) {
                return Some(self.unread.drain(..end).collect());
            }
            let mut piece = [0; 16_384];
            match self.stream.read(&mut piece) {
                Ok(length @ 1..) => self.unread.extend(&piece[..length]),
                // A read with a timeout is not restarted when another test's child exits.
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    panic!("the server fell silent after:\n{}", text(&self.unread))
                }
                _ => return None,
            }
        }
    }

    #[track_caller]
    fn read_until(&mut self, end: impl Fn(&[u8]) -> Option<usize>) -> Vec<u8> {
        let read = self.try_read_until(end);
        read.unwrap_or_else(|| panic!("the connection ended after:\n{}", text(&self.unread)))
    }

    /// The exact bytes, up to and including `wanted`.
    #[track_caller]
    pub(crate) fn read_through(&mut self, wanted: impl AsRef<[u8]>) -> Vec<u8> {
        let wanted = wanted.as_ref();
        self.read_until(|bytes| {
            Some(bytes.windows(wanted.len()).position(|at| at == wanted)? + wanted.len())
        })
    }

    /// The next reply or piece of news, with its prompt.
    #[track_caller]
    pub(crate) fn read_to_prompt(&mut self) -> String {
        text(&self.read_until(end_of_prompt))
    }

    /// Everything up to the prompt after `wanted`.
    #[track_caller]
    pub(crate) fn sees(&mut self, wanted: &str) -> String {
        text(&self.read_through(wanted)) + &self.read_to_prompt()
    }

    /// Types a line, and returns the reply with its prompt.
    #[track_caller]
    pub(crate) fn types(&mut self, line: &str) -> String {
        self.send(format!("{line}\n"));
        self.read_to_prompt()
    }

    /// All that is left, once the server has closed the connection.
    pub(crate) fn read_to_end(&mut self) -> String {
        self.try_read_until(|_| None);
        text(&std::mem::take(&mut self.unread))
    }
}
