//! The floor for a WebSocket: the same library with the same buffers, answering with a fixed reply.

use anyhow::Result;
use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::routing::get;

use crate::floor::listen;

const PROMPT: &str = "\r\n{\"type\":\"prompt\",\"prompt\":\"floor\"}\r\n";

pub(crate) fn serve(reply_size: usize) -> Result<()> {
    let reply = Message::text(format!("{PROMPT:.>reply_size$}"));
    let upgrade = async |upgrade: WebSocketUpgrade| {
        upgrade
            .read_buffer_size(1_024)
            .write_buffer_size(0)
            .on_upgrade(|socket| answer(socket, reply))
    };
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = listen()?;
        Ok(axum::serve(listener, Router::new().route("/ws", get(upgrade))).await?)
    })
}

async fn answer(mut socket: WebSocket, reply: Message) {
    while socket.send(reply.clone()).await.is_ok() && matches!(socket.recv().await, Some(Ok(_))) {}
}
