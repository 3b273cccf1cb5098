//! What a link runs over: a socket, or standard input and output.

use std::io::{self, ErrorKind};

use bytes::BytesMut;
use tokio::io::{Join, Stdin, Stdout};
use tokio::net::TcpStream;
use tokio_util::either::Either;

pub(super) type Stream = Either<TcpStream, Box<Join<Stdin, Stdout>>>;

/// A read stops short at telnet's urgent byte. Tokio's own takes a short read to mean that nothing
/// is left, and would leave the rest unread until more came. This asks the system again.
pub(super) async fn read_past_urgent(socket: &TcpStream, into: &mut BytesMut) -> io::Result<usize> {
    loop {
        std::future::poll_fn(|context| socket.poll_read_ready(context)).await?;
        match socket.try_read_buf(into) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            read => return read,
        }
    }
}
