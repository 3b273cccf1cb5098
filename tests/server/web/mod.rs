//! The page's routes and its socket. The page itself is tested in a browser, by `web/tests`.

mod monitoring;
mod previews;
mod proxies;
mod routes;
mod socket;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::harness::{Reply, Server, TIMEOUT};

fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream
}

struct Response {
    status: u16,
    /// In lower case.
    head: String,
    body: Vec<u8>,
}

/// All that the server answers to these bytes, until it closes.
fn exchange(server: &Server, request: &[u8]) -> Response {
    let (mut stream, mut bytes) = (connect(server.web), Vec::new());
    // The server may answer and close before it has taken the whole request.
    let _ = stream.write_all(request).and(stream.read_to_end(&mut bytes));
    let end = bytes.windows(4).position(|at| at == b"\r\n\r\n").expect("no response");
    let head = String::from_utf8_lossy(&bytes[..end]).to_lowercase();
    Response { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) }
}

/// The body of a page that is there.
pub(crate) fn fetch(server: &Server, path: &str) -> String {
    let response = get(server, path, "");
    assert_eq!(response.status, 200);
    response.text().into()
}

fn get(server: &Server, path: &str, headers: &str) -> Response {
    exchange(
        server,
        format!("GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}\r\n").as_bytes(),
    )
}

impl Response {
    fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    fn header(&self, name: &str) -> &str {
        self.head
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
            .unwrap_or_default()
    }
}

/// A WebSocket, as the page opens.
struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// The error is the status of the refusal.
    fn open(server: &Server, path: &str, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{}{path}", server.web).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tungstenite::client(request, connect(server.web)) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                Err(refusal.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// One that has had its greeting.
    fn join(server: &Server) -> Self {
        let mut socket = Self::open(server, "/ws", &[]).unwrap();
        socket.reply();
        socket
    }

    /// The objects of the next message, or `None` once the socket has closed.
    fn message(&mut self) -> Option<Vec<Value>> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => {
                    assert!(text.ends_with('\n'), "{text:?} ends in part of a line");
                    return Some(
                        text.lines()
                            .map(|line| crate::harness::parse_message(line.as_bytes()))
                            .collect(),
                    );
                }
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    panic!("the server fell silent")
                }
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    #[track_caller]
    fn reply(&mut self) -> Reply {
        let mut objects: Vec<Value> = Vec::new();
        while objects.last().is_none_or(|last| last["type"] != "prompt") {
            objects.extend(self.message().expect("the socket closed"));
        }
        let prompt = objects.pop().unwrap()["prompt"].as_str().unwrap().into();
        Reply { objects, prompt }
    }

    #[track_caller]
    fn types(&mut self, line: &str) -> Reply {
        self.0.send(Message::text(line)).unwrap();
        self.reply()
    }

    /// The `reason` of the goodbye with which the server then closes.
    fn goodbye(&mut self) -> Value {
        let objects: Vec<Value> = std::iter::from_fn(|| self.message()).flatten().collect();
        objects.last().map_or(Value::Null, |last| last["reason"].clone())
    }
}
