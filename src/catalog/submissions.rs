//! Checking, keeping and withdrawing what accounts hand in. None of it is held in memory.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use games::files::{self, BadFile, Content, GoodFile, Report};
use games::words::quote;
use games::{Course, Layout};
use protocol::{Code, Refusal, SubmissionRow, Topic};

use super::Title;
use super::sql::{self, Asker, Filter, Saved};
use crate::cost::{Payer, Worker};
use crate::db::{Quota, Store};
use crate::identity::{Online, Player};

pub(crate) const MAX_CAVES: usize = 200;
const MAX_WAITING_PER_ADDRESS: usize = 128;

pub(crate) struct Submissions {
    /// While the host has turned them off, those that are stored are kept, but not offered.
    are_on: bool,
    store: Arc<Store>,
    online: Arc<Online>,
    /// Apart from the solver, so that no hint waits for a class's homework. It keeps the usual
    /// priority, or a busy server would never get round to it.
    worker: Worker,
}

/// A good file, ready to be stored.
pub(crate) struct CheckedFile {
    pub title: Title,
    pub layout: Layout,
    pub size: u32,
    pub report: Report,
}

impl Submissions {
    pub(super) fn new(are_on: bool, store: &Arc<Store>, online: &Arc<Online>) -> io::Result<Self> {
        Ok(Self {
            are_on,
            store: Arc::clone(store),
            online: Arc::clone(online),
            worker: Worker::spawn("checker", MAX_WAITING_PER_ADDRESS, || ())?,
        })
    }

    pub(crate) fn are_on(&self) -> bool {
        self.are_on
    }

    /// A file's bytes as text, for the page, which has only the browser's decoders. The inner error says
    /// why it is no text.
    #[cfg(feature = "web")]
    pub(crate) async fn decode(
        &self,
        payer: &Payer,
        bytes: bytes::Bytes,
    ) -> Result<Result<String, &'static str>, Refusal> {
        self.worker.run(payer, move |()| files::decode(&bytes)).await
    }

    /// The inner error has the faults of a bad file.
    pub(crate) async fn check(
        &self,
        payer: &Payer,
        owner: &Player,
        title: Title,
        text: &str,
    ) -> Result<Result<Arc<CheckedFile>, BadFile>, Refusal> {
        let name = title.under(&owner.name);
        let loaded = match files::parse_text(&name, text) {
            Ok(loaded) => loaded,
            Err(bad) => return Ok(Err(bad)),
        };
        check_size(&loaded)?;
        let size = loaded.content.size() as u32;
        let layout = Layout::from(loaded.content.clone());
        let report = self.worker.run(payer, move |()| Report::of(&name, &loaded)).await?;
        Ok(Ok(Arc::new(CheckedFile { title, layout, size, report })))
    }

    /// Returns whether it has taken the place of one with the same title.
    pub(crate) async fn store(
        &self,
        payer: &Payer,
        owner: &Player,
        file: &Arc<CheckedFile>,
    ) -> Result<bool, Refusal> {
        let id = owner.id;
        let file = Arc::clone(file);
        match self.store.write(payer, Quota::New, move |db| sql::save(db, id, &file)).await? {
            Saved::NoRoom => Err(Code::Full
                .because(format!(
                    "An account keeps up to {} submissions, so this one was not stored.",
                    sql::MAX_FOR_AN_ACCOUNT
                ))
                .advise(format!(
                    "'submissions {}' lists yours, and 'withdraw NAME' makes room.",
                    owner.name
                ))),
            saved => Ok(saved == Saved::Replaced),
        }
    }

    /// Returns its full name. An owner is told if it was someone else who withdrew it.
    pub(crate) async fn withdraw(
        &self,
        payer: &Payer,
        owner: &Player,
        title: &str,
        by: &Player,
    ) -> Result<String, Refusal> {
        let id = owner.id;
        let typed = title.to_owned();
        let remove = move |db: &_| sql::remove(db, id, &typed);
        let owner = &owner.name;
        let Some(title) = self.store.write(payer, Quota::Exempt, remove).await? else {
            return Err(Code::NotFound
                .because(format!("{owner} has no submission called {}.", quote(title)))
                .advise(format!("'submissions {owner}' lists what there is.")));
        };
        let name = format!("{owner}/{title}");
        if by.id != id
            && let Some(connection) = self.online.get(id)
        {
            let text = format!("A host has withdrawn {name}.");
            connection.inbox.notify(move |out| out.tell(Topic::Host, &text));
        }
        Ok(name)
    }

    pub(super) async fn course(
        &self,
        payer: &Payer,
        owner: &str,
        title: &str,
    ) -> Result<Option<Arc<Course>>, Refusal> {
        if !self.are_on {
            return Ok(None);
        }
        let owner = owner.to_owned();
        let title = title.to_owned();
        self.store.read(payer, move |db| sql::course(db, &owner, &title)).await
    }

    /// Some `rows` of those on offer, latest first.
    pub(crate) async fn list(
        &self,
        payer: &Payer,
        filter: Filter,
        asker: Asker,
        rows: Range<u32>,
    ) -> Result<Vec<SubmissionRow>, Refusal> {
        if !self.are_on || rows.is_empty() {
            return Ok(Vec::new());
        }
        self.store.read(payer, move |db| sql::list(db, filter, asker, rows)).await
    }
}

fn check_size(loaded: &GoodFile) -> Result<(), Refusal> {
    match &loaded.content {
        Content::Labyrinth(labyrinth) if labyrinth.caves().len() > MAX_CAVES => Err(Code::BadFile
            .because(format!(
                "That has {} caves, and a submission may have {}, so it was not stored.",
                labyrinth.caves().len(),
                MAX_CAVES
            ))),
        _ => Ok(()),
    }
}
