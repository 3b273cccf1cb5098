//! The floor: the least that a tokio server can do to answer a line, or to tell every watcher.

use std::io;
use std::net::Ipv4Addr;

use anyhow::Result;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::watch;

const PROMPT: &str = "\r\nfloor> ";

pub(crate) fn serve(reply_size: usize) -> Result<()> {
    let reply = format!("{PROMPT:.>reply_size$}").leak().as_bytes();
    let moves = &*Box::leak(Box::new(watch::Sender::new(())));
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = listen()?;
        loop {
            let (stream, _) = listener.accept().await?;
            tokio::spawn(answer(stream, reply, moves));
        }
    })
}

/// With the same backlog and `TCP_NODELAY` as Questline.
pub(crate) fn listen() -> Result<TcpListener> {
    let socket = TcpSocket::new_v4()?;
    socket.set_nodelay(true)?;
    socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let listener = socket.listen(8_192)?;
    println!("listening on {}", listener.local_addr()?);
    Ok(listener)
}

async fn answer(stream: TcpStream, reply: &[u8], moves: &watch::Sender<()>) -> io::Result<()> {
    let (mut stream, mut line) = (BufReader::with_capacity(512, stream), Vec::new());
    stream.write_all(reply).await?;
    while stream.read_until(b'\n', &mut line).await? > 0 {
        match line.trim_ascii_end() {
            b"watch" => return relay(stream.into_inner(), reply, moves.subscribe()).await,
            b"move" => moves.send_replace(()),
            _ => {}
        }
        stream.write_all(reply).await?;
        line.clear();
    }
    Ok(())
}

async fn relay(
    mut stream: TcpStream,
    news: &[u8],
    mut moves: watch::Receiver<()>,
) -> io::Result<()> {
    stream.write_all(news).await?;
    while moves.changed().await.is_ok() {
        stream.write_all(news).await?;
    }
    Ok(())
}
