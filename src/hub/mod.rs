//! What all sessions share. Each part owns its state and its lock, and calls only the parts that
//! are made before it in [`Hub::new`]. `docs/architecture.md` has the order of the locks.

mod blocks;
mod catalog;
mod courses;
mod followers;
mod game_limit;
mod generator;
mod ids;
mod inbox;
mod invitations;
mod ladder;
mod listing;
mod loaded;
mod meters;
mod moderation;
mod monitor;
mod registry;
mod rematches;
mod solver;
mod submissions;
mod summaries;
mod sweeper;
mod table_events;
mod tables;
mod talk;

use std::sync::{Arc, OnceLock};

use blocks::Blocks;
use catalog::Catalog;
pub(crate) use courses::{Courses, Folders, name_of};
use followers::Followers;
pub(crate) use followers::Target;
pub(crate) use game_limit::GameLimit;
pub(crate) use generator::Generator;
pub(crate) use ids::GameIds;
pub(crate) use inbox::{Delivery, Dismissal, Inbox, Message};
use invitations::Invitations;
use ladder::Ladder;
use listing::Listing;
pub(crate) use loaded::Loaded;
use meters::Meters;
pub(crate) use meters::TurnedAway;
use moderation::Moderation;
pub(crate) use monitor::Monitor;
use rematches::Rematches;
use solver::Solver;
use submissions::Submissions;
pub(crate) use submissions::Submitted;
pub(crate) use summaries::SummaryFile;
use sweeper::Sweeper;
pub(crate) use table_events::GameEvent;
pub(crate) use tables::Tables;
use talk::Talk;

use crate::access::Access;
use crate::config::{Config, Limits};
use crate::cost::{Ledger, Payer};
use crate::identity::{self, Identities, Online};
use crate::model::Banner;
use crate::race::Races;
use crate::scores::Dailies;
use crate::store::{Quota, Store};
use crate::util::clock::Clock;

pub(crate) struct Hub {
    pub banner: Banner,
    pub limits: Limits,
    pub clock: Clock,
    /// The web page's address as players see it, with a slash at its end, once there is one.
    pub page_url: OnceLock<String>,
    pub ledger: Ledger,
    pub store: Arc<Store>,
    pub meters: Arc<Meters>,
    pub online: Arc<Online>,
    pub identities: Arc<Identities>,
    pub access: Arc<Access>,
    pub solver: Solver,
    pub generator: Arc<Generator>,
    pub submissions: Arc<Submissions>,
    pub catalog: Arc<Catalog>,
    pub followers: Arc<Followers>,
    pub tables: Arc<Tables>,
    pub races: Arc<Races>,
    pub dailies: Arc<Dailies>,
    pub listing: Arc<Listing>,
    pub blocks: Blocks,
    pub invitations: Invitations,
    pub ladder: Ladder,
    pub moderation: Moderation,
    pub monitor: Monitor,
    pub rematches: Rematches,
    pub sweeper: Sweeper,
    pub talk: Talk,
}

impl Hub {
    pub(crate) async fn new(
        config: &Config,
        store: Store,
        courses: Courses,
        summaries: SummaryFile,
    ) -> anyhow::Result<Arc<Self>> {
        let limits = config.limits;
        let clock = store.clock;
        let store = Arc::new(store);
        // The store has logged any failure, and an account can still be found by its exact name.
        let _ = store.write(&Payer::SERVER, Quota::Exempt, identity::sql::refresh_skeletons).await;
        let ids = Arc::new(GameIds::new(&store).await?);
        let game_limit = Arc::new(GameLimit::new(&store, &limits));
        let online =
            Arc::new(Online::new(store.read(&Payer::SERVER, identity::sql::highest_id).await?));
        let identities = Arc::new(Identities::new(config, &store, &online)?);
        let access = Arc::new(Access::new(clock));
        let generator = Arc::new(Generator::new()?);
        let submissions = Arc::new(Submissions::new(config.submissions, &store, &online)?);
        let catalog = Arc::new(Catalog::new(courses, &submissions)?);
        let followers = Arc::new(Followers::new(&access));
        let meters = Arc::default();
        let tables = Arc::new(Tables::new(
            &store,
            &ids,
            &game_limit,
            &followers,
            &meters,
            summaries,
            &limits,
        )?);
        let races =
            Arc::new(Races::new(&store, &ids, &game_limit, &online, &generator, &tables, &access));
        let dailies = Arc::new(Dailies::new(&store, &generator, &access).await?);
        let listing = Arc::new(Listing::new(&online, &followers, &tables, &races));

        // Races hear before tables, since a round that began in between would bring new games.
        identities.events.subscribe(&races);
        identities.events.subscribe(&tables);
        identities.events.subscribe(&dailies);
        tables.events.subscribe(&races);
        tables.events.subscribe(&dailies);
        races.restore().await?;

        Ok(Arc::new(Self {
            banner: Banner {
                name: config.name.clone(),
                motd: config.motd.clone(),
                guests: config.guests,
            },
            limits,
            clock,
            page_url: OnceLock::new(),
            ledger: Ledger::new(limits, clock),
            solver: Solver::new()?,
            blocks: Blocks::new(&store, &online, &tables),
            invitations: Invitations::new(&online),
            ladder: Ladder::new(&store, &catalog),
            moderation: Moderation::new(config, &store, &online, &tables, &races).await?,
            monitor: Monitor::new(config, &store, &meters, &online, &tables, &races),
            rematches: Rematches::new(&store),
            sweeper: Sweeper::new(&store, &limits, &identities, &tables, &races),
            talk: Talk::new(&limits, &online, &listing),
            store,
            meters,
            online,
            identities,
            access,
            generator,
            submissions,
            catalog,
            followers,
            tables,
            races,
            dailies,
            listing,
        }))
    }
}
