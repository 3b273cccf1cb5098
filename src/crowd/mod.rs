//! Quests that their watchers steer, the house's among them, and the chance that watchers are shown.
//!
//! Nothing here runs unless someone is watching. A crowd's move takes the same path as any other,
//! so it is stored before it is shown. Votes are not stored.

mod analyst;
mod ballot_box;
pub(crate) mod commands;
mod house;
mod poll;
mod polls;
pub(crate) mod screens;
mod sql;

use std::io;
use std::sync::Arc;

use crate::catalog::Catalog;
use crate::config::Config;
use crate::db::Store;
use crate::table::Tables;

pub(crate) use analyst::Analyst;
pub(crate) use house::House;
pub(crate) use poll::Voter;
pub(crate) use polls::Polls;

pub(crate) struct Crowds {
    pub analyst: Arc<Analyst>,
    pub polls: Arc<Polls>,
    /// `None` if the host has turned it off.
    pub house: Option<House>,
}

impl Crowds {
    pub(crate) fn new(
        config: &Config,
        store: &Arc<Store>,
        catalog: &Arc<Catalog>,
        tables: &Arc<Tables>,
    ) -> io::Result<Self> {
        let analyst = Arc::new(Analyst::new()?);
        Ok(Self {
            polls: Arc::new(Polls::new(&config.limits, store, tables, &analyst)),
            house: if config.house { Some(House::new(store, catalog, tables)) } else { None },
            analyst,
        })
    }
}
