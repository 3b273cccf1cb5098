//! What a telnet link can run over.

use std::io::{self, ErrorKind};

use bytes::BytesMut;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::net::TcpStream;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {
    const IS_ENCRYPTED: bool = false;

    /// `may_be_urgent`: the client speaks telnet, which sends Ctrl-C as TCP's urgent data.
    fn read_into(
        &mut self,
        buffer: &mut BytesMut,
        _may_be_urgent: bool,
    ) -> impl Future<Output = io::Result<usize>> + Send {
        async { self.read_buf(buffer).await }
    }
}

impl Stream for TcpStream {
    /// A read stops short at an urgent byte. Tokio's own takes a short read to mean that nothing is
    /// left, and would leave the rest unread until more came. This asks the system again.
    async fn read_into(&mut self, buffer: &mut BytesMut, may_be_urgent: bool) -> io::Result<usize> {
        if !may_be_urgent {
            return self.read_buf(buffer).await;
        }
        loop {
            std::future::poll_fn(|context| self.poll_read_ready(context)).await?;
            match self.try_read_buf(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return read,
            }
        }
    }
}

/// A link in memory, on which tests can pause time.
impl Stream for tokio::io::DuplexStream {}
