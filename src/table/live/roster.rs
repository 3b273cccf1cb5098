//! Changes to who owns a seat. Each is stored before it is shown, as a move is.

use protocol::Refusal;

use super::moves::WriteGuard;
use crate::db::Quota;
use crate::names::DELETED;
use crate::screens::{EntryKind, text_of};
use crate::table::{Record, Seat, sql};

impl WriteGuard<'_> {
    /// `check` may refuse the newcomer, and sees the table as it will stay until they are seated.
    pub(crate) async fn add_seat(
        &self,
        seat: Seat,
        check: impl FnOnce(&Record) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.table.read(check)?;
        let id = self.table.id;
        let index = self.table.read(|record| record.seats.len());
        let stored = seat.clone();
        self.store
            .write(self.payer, Quota::New, move |db| sql::add_seat(db, id, index, &stored))
            .await?;
        self.table.change(|state| state.record.seats.push(seat));
        Ok(())
    }

    /// Before the start the seat is freed. After it, the game goes on without its player.
    pub(super) async fn give_up_seat(&self, seat: usize) -> Result<(), Refusal> {
        let id = self.table.id;
        let is_gathering = self.table.read(Record::is_gathering);
        let change = if is_gathering { sql::remove_seat } else { sql::resign_seat };
        self.store.write(self.payer, Quota::Exempt, move |db| change(db, id, seat)).await?;
        self.table.change(|state| {
            let Seat { player, name, .. } = state.record.seats[seat].clone();
            state.seating.stand(player);
            let record = &mut state.record;
            let mut notice;
            if is_gathering {
                record.seats.remove(seat);
                notice = format!("{name} will not come after all.");
                if seat == 0
                    && let Some(heir) = record.seats.first()
                {
                    let title = record.role_of(0).map_or("the owner", |role| role.spoken);
                    notice += &format!(" {} is now {title}.", heir.name);
                }
            } else {
                record.seats[seat].resigned = true;
                notice = format!("{name} {}", text_of(record.kind()).resigns);
            }
            state.publish_notice(notice, self.payer.author());
        });
        Ok(())
    }

    /// Reads the seats and the header again, after a player has changed. The watchers wake, and so
    /// find out if the game has closed to them.
    pub(crate) async fn reload(&self) -> Result<(), Refusal> {
        let id = self.table.id;
        let author = self.payer.author();
        let Some(stored) =
            self.store.read(&self.payer.urgent(), move |db| sql::load_start(db, id)).await?
        else {
            return Ok(());
        };
        self.table.change(|state| {
            let seats = std::mem::replace(&mut state.record.seats, stored.seats);
            let header = std::mem::replace(&mut state.record.header, stored.header);
            let renamed =
                seats.iter().zip(&state.record.seats).find(|(old, new)| old.name != new.name);
            match renamed {
                Some((old, new)) if new.name.as_str() != DELETED => {
                    state.publish_notice(format!("{} is now {}.", old.name, new.name), author);
                }
                None if header.course.name == state.record.header.course.name => {}
                _ => state.publish(EntryKind::SceneChanged, author),
            }
        });
        Ok(())
    }
}
