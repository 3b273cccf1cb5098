//! What is live now, and the watchers who go from one game to the next.
//!
//! It never changes a game, and shows only what `access` allows.

pub(crate) mod commands;
mod followers;
mod listing;
mod recent;
mod screens;

use std::sync::Arc;

use crate::access::Access;
use crate::identity::Online;
use crate::race::Races;
use crate::table::Tables;

pub(crate) use followers::{Follower, Followers, Target};
pub(crate) use listing::Listing;

pub(crate) struct Watch {
    pub followers: Arc<Followers>,
    pub listing: Arc<Listing>,
}

impl Watch {
    pub(crate) fn new(
        online: &Arc<Online>,
        access: &Arc<Access>,
        tables: &Arc<Tables>,
        races: &Arc<Races>,
    ) -> Self {
        let followers = Arc::new(Followers::new(access));
        Self { listing: Arc::new(Listing::new(online, &followers, tables, races)), followers }
    }
}
