//! One connection from the gate to its close, over any link.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use super::gate::{Gate, Permit};
use crate::client::Client;
use crate::link::{AddressPace, Link, Paced};
use crate::session::Session;
use crate::util::asker;
use crate::view::{self, Output, Reply, Terminal};

/// The link is boxed, or this future would hold a second copy of it for the whole visit.
pub(crate) async fn visit<L: Link>(gate: Arc<Gate>, peer: SocketAddr, link: Box<L>) {
    let permit = match gate.admit(peer).await {
        Ok(permit) => permit,
        Err(why) => {
            let refusal = refusal(why, link.terminal());
            return Box::pin(say_last_words(&gate, *link, refusal, None)).await;
        }
    };
    let mut session = open(&permit, link);
    tracing::info!(%peer, player = ?session.client.me.name().as_str(), "arrived");
    let why = {
        let run = pin!(asker::on_behalf_of(permit.address, session.run()));
        AddressPace::meter(permit.pace.as_deref(), run).await
    };
    let parting = {
        let Session { link, client } = *session;
        let (name, last_words) = (client.me.name(), client.into_last_words());
        tracing::info!(%peer, player = ?name.as_str(), why, "left");
        Box::pin(say_last_words(&gate, link, last_words, Some(permit)))
    };
    parting.await;
}

#[expect(clippy::boxed_local, reason = "unboxed by the caller, the box would last the whole visit")]
fn open<L: Link>(permit: &Permit, link: Box<L>) -> Box<Session<Paced<L>>> {
    let hub = &permit.gate.hub;
    let mut client = Client::new(hub, permit.address);
    client.greet(link.terminal());
    Box::new(Session { link: Paced::new(*link, &hub.limits, permit.pace.clone()), client })
}

/// A close waits for the client, so it must count somewhere. If it can, it counts apart from the
/// connection's permit, so that a client who has seen the close can connect again at once.
async fn say_last_words(gate: &Gate, mut link: impl Link, words: Reply, permit: Option<Permit>) {
    if link.send(words).await.is_err() {
        return;
    }
    if let Some(_uncounted) = gate.hold_uncounted() {
        drop(permit);
        link.close().await;
    } else if permit.is_some() {
        link.close().await;
    }
}

fn refusal(why: &str, terminal: Terminal) -> Reply {
    let mut out = Output::new();
    out.style.json = terminal.is_json;
    view::lobby::draw_goodbye(&mut out, "refused", why);
    out.take()
}
