//! What an SSH client has typed and its session has not yet read, and the width of its window.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use bytes::BytesMut;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::Notify;

/// Once this much input is waiting, the socket is not read, so a flood waits in the client.
const USUAL_LIMIT: usize = 64 << 10;
/// That limit can be raised as far as this.
const MAX_LIMIT: usize = 512 << 10;
const READ_SIZE: usize = 512;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum End {
    /// The client has sent all that it had, and still reads.
    Finished,
    CutOff,
}

#[derive(Default)]
pub(super) struct Keyboard {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    typed: BytesMut,
    width: Option<u16>,
    is_resized: bool,
    end: Option<End>,
    /// The transport is over.
    has_hung_up: bool,
    waiting_for_room: Option<Waker>,
    /// A higher limit than the usual one, until the session next reads.
    raised_limit: usize,
}

impl Keyboard {
    fn change(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.changed.notify_one();
    }

    pub(super) fn add(&self, bytes: &[u8]) {
        self.change(|state| state.typed.extend_from_slice(bytes));
    }

    /// The first end is the one that counts.
    pub(super) fn end(&self, end: End) {
        self.change(|state| state.end = state.end.or(Some(end)));
    }

    pub(super) fn hang_up(&self) {
        self.end(End::CutOff);
        self.change(|state| state.has_hung_up = true);
    }

    /// 0 is a width that the client does not know.
    pub(super) fn resize(&self, columns: u32) {
        let columns = u16::try_from(columns).unwrap_or(u16::MAX);
        self.change(|state| {
            state.width = if columns == 0 { None } else { Some(columns) };
            state.is_resized = true;
        });
    }

    pub(super) fn width(&self) -> Option<u16> {
        self.state.lock().width
    }

    /// Waits for typing, which it puts in `buffer`, or for a new width. Cancel safe.
    pub(super) async fn read(&self, buffer: &mut BytesMut) -> Result<(), End> {
        loop {
            if let Some(read) = self.state.lock().read(buffer) {
                return read;
            }
            self.changed.notified().await;
        }
    }

    /// Drops what was typed, and waits for more. False once no more can come.
    pub(super) async fn discard(&self) -> bool {
        let has_hung_up = {
            let mut state = self.state.lock();
            state.take(usize::MAX);
            state.has_hung_up
        };
        if !has_hung_up {
            self.changed.notified().await;
        }
        !has_hung_up
    }

    /// Lets the transport read on a little, although the keyboard is full. A reply may be waiting
    /// for a window-adjust message that stands behind the typing.
    pub(super) fn raise_limit(&self) {
        let mut state = self.state.lock();
        state.raised_limit = MAX_LIMIT.min(state.typed.len() + 1);
        state.wake_transport();
    }

    pub(super) fn holding_back<R>(self: &Arc<Self>, socket: R) -> HeldBack<R> {
        HeldBack { socket, keyboard: Arc::clone(self) }
    }
}

impl State {
    fn read(&mut self, buffer: &mut BytesMut) -> Option<Result<(), End>> {
        *buffer = self.take(READ_SIZE);
        let is_resized = std::mem::take(&mut self.is_resized);
        if !buffer.is_empty() || is_resized { Some(Ok(())) } else { self.end.map(Err) }
    }

    fn wake_transport(&mut self) {
        if let Some(waker) = self.waiting_for_room.take() {
            waker.wake();
        }
    }

    fn take(&mut self, max: usize) -> BytesMut {
        self.raised_limit = 0;
        self.wake_transport();
        // Taking the whole buffer frees what a flood has made it grow to.
        if self.typed.len() <= max {
            std::mem::take(&mut self.typed)
        } else {
            self.typed.split_to(max)
        }
    }
}

/// A socket that has nothing to read while the keyboard is full. The transport can still send.
pub(super) struct HeldBack<R> {
    socket: R,
    keyboard: Arc<Keyboard>,
}

impl<R: AsyncRead + Unpin> AsyncRead for HeldBack<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let mut state = self.keyboard.state.lock();
        if state.typed.len() >= USUAL_LIMIT.max(state.raised_limit) {
            state.waiting_for_room = Some(context.waker().clone());
            return Poll::Pending;
        }
        drop(state);
        Pin::new(&mut self.socket).poll_read(context, buffer)
    }
}
