//! The handle on all classes: a thread for hosts' slow work, and telling pupils how their work stands.

use std::sync::Arc;

use jiff::Timestamp;
use protocol::{Homework, Refusal};

use super::{Assignment, screens, sql};
use crate::access::Access;
use crate::catalog::Catalog;
use crate::cost::{Payer, Worker};
use crate::db::{self, Db, Quota, Store};
use crate::identity::Online;
use crate::ids::{AssignmentId, PlayerId};

/// Only hosts bring it work, each one job at a time.
const MAX_JOBS_WAITING: usize = 64;

pub(crate) struct Classes {
    pub(super) store: Arc<Store>,
    online: Arc<Online>,
    pub(super) catalog: Arc<Catalog>,
    access: Arc<Access>,
    worker: Worker,
}

impl Classes {
    pub(crate) async fn new(
        store: &Arc<Store>,
        online: &Arc<Online>,
        catalog: &Arc<Catalog>,
        access: &Arc<Access>,
    ) -> anyhow::Result<Self> {
        access.set_assigned_races(store.read(&Payer::SERVER, sql::assignments::races).await?);
        Ok(Self {
            store: Arc::clone(store),
            online: Arc::clone(online),
            catalog: Arc::clone(catalog),
            access: Arc::clone(access),
            worker: Worker::spawn("classes", MAX_JOBS_WAITING, system::lower_thread_priority)?,
        })
    }

    /// Runs a host's slow work, such as hashing passwords. The server pays for it, since the
    /// pupils may share the teacher's address, and would be slowed with it.
    pub(super) async fn in_background<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.worker.run(&Payer::SERVER, |()| job()).await
    }

    /// The same, for a query over a whole class.
    pub(super) async fn read_slow<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.store.reader.read_slow(&Payer::SERVER, query).await
    }

    /// Stores anything that adds or removes assignments, so that access follows.
    pub(super) async fn change_assignments<T: Send + 'static>(
        &self,
        payer: &Payer,
        quota: Quota,
        change: impl Fn(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let change = move |db: &_| Ok((change(db)?, sql::assignments::races(db)?));
        let (changed, races) = self.store.write(payer, quota, change).await?;
        self.access.set_assigned_races(races);
        Ok(changed)
    }

    /// Tells those of `pupils` who are connected how an assignment stands for them.
    pub(super) async fn tell(
        &self,
        pupils: Vec<PlayerId>,
        id: AssignmentId,
    ) -> Result<(), Refusal> {
        for connection in pupils.into_iter().filter_map(|pupil| self.online.get(pupil)) {
            let homework = self.progress(&Payer::SERVER, connection.id(), id).await?;
            connection.inbox.notify(move |out| screens::draw_progress(out, homework.clone()));
        }
        Ok(())
    }

    /// `None` unless that assignment is set for this player.
    pub(crate) async fn progress(
        &self,
        payer: &Payer,
        player: PlayerId,
        id: AssignmentId,
    ) -> Result<Option<Homework>, Refusal> {
        let query = move |db: &_| {
            let assignment = sql::assignments::by_id(db, player, id)?;
            assignment.map(|assignment| homework(db, &assignment, player)).transpose()
        };
        self.store.read(payer, query).await
    }

    pub(super) fn now(&self) -> Timestamp {
        self.store.clock.now()
    }
}

pub(super) fn homework(db: &Db, assignment: &Assignment, player: PlayerId) -> db::Result<Homework> {
    Ok(Homework {
        assignment: assignment.to_json(db)?,
        work: sql::work::of_pupil(db, assignment, player)?,
    })
}
