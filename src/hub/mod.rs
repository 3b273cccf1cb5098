//! What all sessions share. Each part owns its state and its lock, and knows only the parts that
//! are made before it in [`Hub::new`]. `docs/architecture.md` has the order of the locks.

mod accounts;
mod blocks;
mod catalog;
mod connection;
mod courses;
mod dailies;
mod followers;
mod guesses;
mod herald;
mod ids;
mod inbox;
mod invitations;
mod keys;
mod ladder;
mod leavers;
mod listing;
mod live_race;
mod loaded;
mod maker;
mod meters;
mod moderation;
mod monitor;
mod names;
mod online;
mod passwords;
mod profiles;
mod quota;
mod race_rules;
mod race_tasks;
mod races;
mod recent;
mod records;
mod registry;
mod rematches;
mod rulings;
mod solver;
mod submissions;
mod summaries;
mod sweeper;
mod tables;
mod talk;
mod unseat;

use std::sync::{Arc, OnceLock};

use accounts::Accounts;
pub(crate) use accounts::Return;
use blocks::Blocks;
use catalog::Catalog;
pub(crate) use connection::{Activity, Connection};
pub(crate) use courses::{Courses, Folders, name_of};
use dailies::Dailies;
use followers::Followers;
pub(crate) use followers::Target;
use ids::GameIds;
pub(crate) use inbox::{Delivery, Dismissal, Message};
use invitations::Invitations;
pub(crate) use keys::KeyOwner;
use keys::Keys;
use ladder::Ladder;
use leavers::Leavers;
use listing::Listing;
pub(crate) use live_race::{Attendance, LiveRace};
use maker::Maker;
use meters::Meters;
pub(crate) use meters::TurnedAway;
use moderation::Moderation;
pub(crate) use monitor::Monitor;
pub(crate) use online::Online;
use profiles::Profiles;
use quota::Quota;
use races::Races;
use records::Records;
use rematches::Rematches;
use rulings::Rulings;
use solver::Solver;
use submissions::Submissions;
pub(crate) use submissions::Submitted;
pub(crate) use summaries::SummaryFile;
use sweeper::Sweeper;
use tables::Tables;
use talk::Talk;

use crate::config::{Config, Limits};
use crate::model::Signboard;
use crate::store::{Adds, Store, players};
use crate::util::clock::Clock;

pub(crate) struct Hub {
    pub signboard: Signboard,
    pub limits: Limits,
    pub clock: Clock,
    /// The web page's address as players see it, with a slash at its end, once there is one.
    pub page_url: OnceLock<String>,
    pub meters: Arc<Meters>,
    pub online: Arc<Online>,
    pub solver: Arc<Solver>,
    pub maker: Arc<Maker>,
    pub submissions: Arc<Submissions>,
    pub catalog: Arc<Catalog>,
    pub followers: Arc<Followers>,
    pub tables: Arc<Tables>,
    pub races: Arc<Races>,
    pub listing: Arc<Listing>,
    pub profiles: Arc<Profiles>,
    pub accounts: Arc<Accounts>,
    pub keys: Keys,
    pub blocks: Blocks,
    pub dailies: Dailies,
    pub invitations: Invitations,
    pub ladder: Ladder,
    pub leavers: Leavers,
    pub moderation: Moderation,
    pub monitor: Monitor,
    pub records: Records,
    pub rematches: Rematches,
    pub rulings: Rulings,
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
        let (clock, store) = (store.clock, &Arc::new(store.with_daily_limit(limits.daily_moves())));
        // The store has logged any failure, and an account can still be found by its exact name.
        let _ = store.write(Adds::Little, players::refresh_likenesses).await;
        let ids = &Arc::new(GameIds::new(store).await?);
        let quota = &Arc::new(Quota::new(store, &limits));
        let online = Arc::new(Online::new(store.read(players::highest_id).await?, clock));
        let solver = Arc::new(Solver::new()?);
        let maker = Arc::new(Maker::new()?);
        let submissions = Arc::new(Submissions::new(config.submissions, store, &online)?);
        let catalog = Arc::new(Catalog::new(courses, &submissions)?);
        let (followers, meters) = (Arc::default(), Arc::default());
        let tables =
            Arc::new(Tables::new(store, ids, quota, &followers, &meters, summaries, &limits)?);
        let races = Races::new(store, ids, quota, &online, &maker, &tables).await?;
        let listing = Arc::new(Listing::new(&online, &followers, &tables, &races));
        let profiles = Arc::new(Profiles::new(store, &online, &tables, &races));
        let accounts = Arc::new(Accounts::new(store, config, &online, &profiles)?);
        Ok(Arc::new(Self {
            keys: Keys::new(store, &online, &accounts),
            accounts,
            blocks: Blocks::new(store, &online, &tables, &races),
            dailies: Dailies::new(store, &maker),
            invitations: Invitations::new(&online),
            ladder: Ladder::new(store, &catalog),
            leavers: Leavers::new(store, &online, &profiles, &tables, &races),
            moderation: Moderation::new(config, store, &online, &tables, &races).await?,
            monitor: Monitor::new(config, store, &meters, &online, &tables, &races),
            records: Records::new(store),
            rematches: Rematches::new(store),
            rulings: Rulings::new(store, &online, &tables, &races),
            sweeper: Sweeper::new(store, &limits, &tables, &races),
            talk: Talk::new(&limits, &online, &listing),
            signboard: Signboard {
                name: config.name.clone(),
                motd: config.motd.clone(),
                guests: config.guests,
            },
            limits,
            clock,
            page_url: OnceLock::new(),
            meters,
            online,
            solver,
            maker,
            submissions,
            catalog,
            followers,
            tables,
            races,
            listing,
            profiles,
        }))
    }
}
