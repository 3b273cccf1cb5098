//! Checking, keeping and withdrawing what accounts hand in. None of it is held in memory.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use protocol::{Code, Refusal};

use super::Message;
use crate::cost::Payer;
use crate::files::{self, BadFile, Content, GoodFile, Report};
use crate::games::Layout;
use crate::identity::{Online, Player};
use crate::model::{Course, Difficulty, Submission, Title};
use crate::store::submissions::{self, Filter, Saved};
use crate::store::{Quota, Store};
use crate::util::words::quote;
use crate::util::worker::Worker;
use crate::view::Topic;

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

/// What became of a file.
pub(crate) enum Submitted {
    Stored { report: Report, replaced: bool },
    Bad(BadFile),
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

    /// Checks a file, and stores it if it is good, in place of any that has its title.
    pub(crate) async fn submit(
        &self,
        payer: &Payer,
        owner: &Player,
        title: Title,
        text: String,
    ) -> Result<Submitted, Refusal> {
        let name = title.under(&owner.name);
        let loaded = match files::parse(&name, text.as_bytes(), None) {
            Ok(loaded) => loaded,
            Err(bad) => return Ok(Submitted::Bad(bad)),
        };
        check_size(&loaded)?;
        let layout = Layout::from(loaded.content.clone());
        let report = self.worker.run(payer, move |()| Report::of(&name, &loaded)).await?;
        let (id, difficulty) = (owner.id, Difficulty::from(&report.findings));
        let save = move |db: &_| submissions::save(db, id, &title, &layout, difficulty);
        match self.store.write(payer, Quota::New, save).await? {
            Saved::NoRoom => Err(Code::Full
                .because(format!(
                    "An account keeps up to {} submissions, so this one was not stored.",
                    Submission::MAX_FOR_AN_ACCOUNT
                ))
                .advise(format!(
                    "'submissions {}' lists yours, and 'withdraw NAME' makes room.",
                    owner.name
                ))),
            saved => Ok(Submitted::Stored { report, replaced: saved == Saved::Replaced }),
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
        let (id, typed) = (owner.id, title.to_owned());
        let removed =
            self.store.write(payer, Quota::Exempt, move |db| submissions::remove(db, id, &typed));
        let (owner, removed) = (&owner.name, removed.await?);
        let name = removed.map(|title| format!("{owner}/{title}")).ok_or_else(|| {
            Code::NotFound
                .because(format!("{owner} has no submission called {}.", quote(title)))
                .advise(format!("'submissions {owner}' lists what there is."))
        })?;
        if let Some(connection) = self.online.get(id).filter(|_| by.id != id) {
            let text = format!("A host has withdrawn {name}.");
            connection.inbox.send(Message::Note(Topic::Host, text.into()));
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
        let (owner, title) = (owner.to_owned(), title.to_owned());
        self.store.read(payer, move |db| submissions::course(db, &owner, &title)).await
    }

    /// Some `rows` of those on offer, latest first.
    pub(crate) async fn list(
        &self,
        payer: &Payer,
        filter: Filter,
        rows: Range<u32>,
    ) -> Result<Vec<Submission>, Refusal> {
        if !self.are_on || rows.is_empty() {
            return Ok(Vec::new());
        }
        self.store.read(payer, move |db| submissions::list(db, filter, rows)).await
    }
}

fn check_size(loaded: &GoodFile) -> Result<(), Refusal> {
    match &loaded.content {
        Content::Labyrinth(labyrinth) if labyrinth.caves().len() > Submission::MAX_CAVES => {
            Err(Code::BadFile.because(format!(
                "That has {} caves, and a submission may have {}, so it was not stored.",
                labyrinth.caves().len(),
                Submission::MAX_CAVES
            )))
        }
        _ => Ok(()),
    }
}
