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
pub(crate) use entry::{Entry, EntryKind, Part, numbered_events};
pub(crate) use frame::{AnyFrame, EventJson, Frame, events_json};
pub(crate) use order::{Order, Receipt, draw_receipt};
pub(crate) use output::{Output, SharedMessages, with_host_mark};
pub(crate) use page::{Ink, Page, Row, Style, WIDTHS};
pub(crate) use paged::{PageNumber, Paged, some_of};
pub(crate) use result::result_in_words;
pub(crate) use table_scene::{SeenSeat, TableScene, crowd_name};
pub(crate) use view::{Attribution, GameText, View, Viewpoint};

pub(crate) fn text_of(kind: Kind) -> &'static GameText {
    match kind {
        Kind::Quest => &quest::TEXT,
        Kind::Zero => &zero::TEXT,
        Kind::Rivals => &rivals::TEXT,
    }
}
