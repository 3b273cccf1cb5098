//! One connection from the gate to its close, over any link.

use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;

use net::{Link, Reply};
use protocol::{GoodbyeReason, WayIn};

use super::RateLimited;
use super::gate::{Gate, Permit};
use crate::screens::Output;
use crate::session::{Client, Session, draw_goodbye};

/// The link is boxed, or this future would hold a second copy of it for the whole visit.
pub(super) async fn visit<L: Link>(gate: Arc<Gate>, peer: SocketAddr, way_in: WayIn, link: Box<L>) {
    match gate.admit(peer, way_in).await {
        Ok(permit) => serve(permit, link).await,
        Err(why) => Box::pin(refuse(&gate, *link, why)).await,
    }
}

pub(super) async fn serve<L: Link>(permit: Permit, link: Box<L>) {
    let mut session = open(&permit, link);
    let why = {
        let run = pin!(async {
            session.greet().await;
            session.run().await
        });
        permit.payer.meter_task(run).await
    };
    let parting = {
        let closed_without_input = session.closed_without_input();
        let Session { link, client, .. } = *session;
        let gate = Arc::clone(&permit.gate);
        let me = Arc::clone(&client.me);
        let final_output = client.into_final_reply();
        if closed_without_input {
            gate.app.identities.online.reuse_number_of(&me);
        } else {
            let peer = permit.peer;
            me.payer.log(|| tracing::info!(%peer, player = ?me.name().as_str(), why, "left"));
        }
        Box::pin(async move { send_final_reply(&gate, link, final_output, Some(permit)).await })
    };
    parting.await;
}

#[expect(clippy::boxed_local, reason = "unboxed by the caller, the box would last the whole visit")]
fn open<L: Link>(permit: &Permit, link: Box<L>) -> Box<Session<RateLimited<L>>> {
    let app = &permit.gate.app;
    let link = RateLimited::new(*link, &app.config.limits, permit.payer.clone());
    Box::new(Session {
        link,
        client: Client::new(app, permit.address, permit.way_in),
        silent_peer: Some(permit.peer),
    })
}

pub(super) async fn refuse(gate: &Gate, link: impl Link, why: &str) {
    let mut out = Output::new();
    out.style.json = link.terminal().is_json;
    draw_goodbye(&mut out, GoodbyeReason::Refused, why);
    send_final_reply(gate, link, out.take(), None).await;
}

/// Closing waits for the client, so closing connections need a bound too. They move from their
/// permit to a pool of their own if it has room, so that the client can connect again at once.
async fn send_final_reply(gate: &Gate, mut link: impl Link, words: Reply, permit: Option<Permit>) {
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
