//! The toolkit that every reply is made with, as text or as JSON, and a folder for each game's text.
//!
//! It only shows what it is given: it reads no store, and changes nothing.

mod countdown;
mod entry;
mod frame;
pub(crate) mod gathering;
mod order;
mod output;
mod page;
pub(crate) mod paged;
pub(crate) mod quest;
mod result;
pub(crate) mod rivals;
pub(crate) mod spreadsheet;
mod table_scene;
mod view;
pub(crate) mod zero;

use protocol::Kind;

pub(crate) use countdown::{Countdown, seconds};
pub(crate) use entry::{Entry, EntryKind, Part, event_messages};
pub(crate) use frame::{AnyFrame, Frame, Told, tell_all};
pub(crate) use order::{Order, Receipt, draw_receipt};
pub(crate) use output::{Output, SharedMessages, with_host_mark};
pub(crate) use page::{Ink, Page, Row, Style, WIDTHS};
pub(crate) use paged::{PageNumber, Paged, some_of};
pub(crate) use result::result_in_words;
pub(crate) use table_scene::{SeenSeat, TableScene};
pub(crate) use view::{Teller, View, Viewpoint, Words};

pub(crate) fn words_of(kind: Kind) -> &'static Words {
    match kind {
        Kind::Quest => &quest::WORDS,
        Kind::Zero => &zero::WORDS,
        Kind::Rivals => &rivals::WORDS,
    }
}
