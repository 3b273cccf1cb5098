//! One connection's own state: where it is, what it is being asked, and the reply being made.

use std::net::IpAddr;
use std::sync::Arc;

use games::quest::Quest;
use net::{DEFAULT_WIDTH, Reply, Terminal};
use protocol::{Code, GoodbyeReason, Prompt, Refusal, Topic, WayIn};
use tokio::time::Instant;

use super::paste::Paste;
use super::{Place, follow_race, screens};
use crate::access::Viewer;
use crate::app::App;
use crate::class::commands::enrol::Draft;
use crate::class::commands::slips::{self, SlipJob};
use crate::cost::Payer;
use crate::db::{self, Db};
use crate::identity::commands::Dialog;
use crate::identity::{self, Connection, Player};
use crate::ids::{GameId, PlayerId};
use crate::screens::{Output, WIDTHS, draw_receipt, quest};
use crate::table::{Pace, Playback, Replay};

/// What carrying out a line comes to. A refusal has changed no game.
pub(crate) type CommandResult = Result<(), Refusal>;

/// The rest of a reply that goes out in several writes.
pub(crate) enum LongReply {
    /// A bot's replay, which is too long for one.
    Replay(Box<Replay>),
    /// Many passwords, which take long enough to show progress.
    Slips(Box<SlipJob>),
}

pub(crate) struct Client {
    pub app: Arc<App>,
    pub me: Arc<Connection>,
    pub out: Output,
    /// Change it with [`Client::go`].
    pub place: Place,
    /// While either of these is set, the next line is no command.
    pub dialog: Option<Box<Dialog>>,
    pub paste: Option<Box<Paste>>,
    /// After a sign-in, this many lines may yet be a password that no one asked for.
    pub lines_that_may_be_passwords: u8,
    /// `edit on` was typed here, which holds for this connection alone.
    pub wants_editor: bool,
    /// What `pace` has chosen for this connection, if anything.
    pub wants_pace: Option<bool>,
    /// What the last line's hint advised, which a plain `ok` plays.
    pub hinted_move: Option<Box<str>>,
    /// Playing in the program's own terminal, where there is no lobby.
    pub is_local: bool,
    /// Has been told that a watcher's `say` does not reach the players.
    pub knows_of_cheer: bool,
    pub unsent: Option<LongReply>,
    /// The class list that a host has pasted, until they enrol it.
    pub class_list: Option<Box<Draft>>,
    /// The account that has been told of its homework on this connection.
    pub told_of_homework: Option<PlayerId>,
    pub terminal: Terminal,
    /// Where this client's links to the web page begin, if there is a page.
    pub page_url: Option<Arc<str>>,
    /// Has given the secret that makes the first host, so may register even in a closed club.
    pub has_shown_claim: bool,
    /// Nothing else with numbers in it has been shown since the first screen.
    pub has_menu_in_view: bool,
    /// A scene has been shown since the last prompt, so its question is asked again.
    pub(super) question_due: bool,
    pub(super) active_at: Instant,
    /// Where the last prompt, or the last news of a change of place, said that this client is.
    place_told: protocol::Place,
    ending: Option<&'static str>,
}

impl Client {
    pub(crate) fn new(app: &Arc<App>, address: IpAddr, way_in: WayIn) -> Self {
        app.monitor.meters.note_arrival(way_in);
        Self {
            app: Arc::clone(app),
            me: app.identities.online.arrive(
                address,
                way_in,
                app.ledger.payer(address).for_session(),
            ),
            out: Output::new(),
            place: Place::Lobby,
            dialog: None,
            paste: None,
            lines_that_may_be_passwords: 0,
            wants_editor: false,
            wants_pace: None,
            hinted_move: None,
            is_local: false,
            knows_of_cheer: false,
            unsent: None,
            class_list: None,
            told_of_homework: None,
            terminal: Terminal::default(),
            page_url: None,
            has_shown_claim: false,
            has_menu_in_view: false,
            question_due: false,
            active_at: Instant::now(),
            place_told: Place::Lobby.to_message(),
            ending: None,
        }
    }

    pub(crate) fn payer(&self) -> &Payer {
        &self.me.payer
    }

    pub(crate) fn viewer(&self) -> Viewer {
        self.app.access.viewer(&self.me)
    }

    /// Has given the secret that makes the first host, and no one has used it yet.
    pub(crate) fn is_claiming(&self) -> bool {
        self.has_shown_claim && self.app.identities.claim.is_open()
    }

    /// Runs a query at this client's cost.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> db::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.app.store.read(self.payer(), query).await
    }

    /// A game before its first move, or a refusal if there is no such game.
    pub(crate) async fn playback(&self, id: GameId) -> Result<Playback, Refusal> {
        Playback::open(&self.app.store.reader, self.payer(), id)
            .await?
            .ok_or_else(|| id.not_found())
    }

    /// Someone connected, or else someone stored.
    pub(crate) async fn find_player(&self, typed: &str) -> Result<Player, Refusal> {
        self.app.identities.find(self.payer(), typed).await
    }

    pub(crate) fn check_is_not_me(&self, player: PlayerId) -> CommandResult {
        if player == self.me.id() {
            return Err(Code::Usage.because("That is you.").advise("'who' lists the others."));
        }
        Ok(())
    }

    /// Tells the lobby of what this client has just opened, but for `friends`, who are told in person.
    pub(crate) fn tell_lobby(&self, friends: &[PlayerId]) {
        if let Some(gathering) = self.place.gathering() {
            self.app.talk.invitations.tell_lobby(&self.me, gathering, friends);
        }
    }

    /// Every act of a host is logged.
    pub(crate) fn log_host_act(&self, act: &str, on: &str) {
        tracing::info!(host = ?self.me.name().as_str(), ?on, "host: {act}");
    }

    /// Styles the output as the player has chosen, and otherwise as their terminal suits.
    pub(crate) fn fit(&mut self, terminal: Terminal) {
        self.terminal = terminal;
        let chosen = self.me.settings();
        let style = &mut self.out.style;
        style.reader = chosen.reader.unwrap_or(false);
        style.colour = chosen.colour.unwrap_or(terminal.colour);
        let width = chosen.width.or(terminal.width).unwrap_or(DEFAULT_WIDTH);
        style.width = width.clamp(*WIDTHS.start(), *WIDTHS.end());
        self.out.editor =
            if self.wants_editor || chosen.edit_off { Some(self.wants_editor) } else { None };
    }

    pub(crate) fn go(&mut self, place: Place) {
        self.place = place;
        self.has_menu_in_view = false;
        self.publish_activity();
        if self.is_local && matches!(self.place, Place::Lobby) {
            self.end("the game is over");
        }
    }

    pub(crate) fn publish_activity(&self) {
        self.app.identities.online.set_activity(&self.me, self.place.activity());
    }

    /// Resolves when its table or its inbox may have news. Cancel safe.
    pub(crate) async fn woken(&mut self) {
        tokio::select! {
            biased;
            () = self.place.woken() => {}
            () = self.me.inbox.woken() => {}
        }
    }

    /// The first screen. A link that speaks JSON from the start also gets what `json` would send.
    pub(crate) fn greet(&mut self) {
        self.out.style.json = self.terminal.is_json;
        if self.terminal.is_json {
            identity::screens::draw_json_greeting(&mut self.out, &self.me.name());
        }
        self.show_lobby();
        self.show_prompt();
    }

    pub(crate) fn show_lobby(&mut self) {
        let gatherings = self.app.watch.listing.gatherings(&self.viewer());
        self.has_menu_in_view = true;
        let headcount = self.app.identities.online.headcount();
        screens::lobby::draw_welcome(
            &mut self.out,
            &self.app.config,
            &self.me.player(),
            headcount,
            &gatherings,
        );
    }

    /// Shows the game in view, as it stands.
    pub(crate) fn show_scene(&mut self) {
        if let Some((entry, viewpoint)) = self.place.showing() {
            self.out.scene(entry, viewpoint);
            self.question_due = true;
        }
        if let Some(game) = self.place.watched_mut() {
            game.forget_told();
        }
        if let Some(receipt) = self.place.seat().and_then(|seat| seat.cursor.pending_order()) {
            draw_receipt(&mut self.out, receipt);
        }
    }

    pub(crate) fn ask_again(&mut self) {
        self.question_due = true;
    }

    pub(crate) fn is_mid_reply(&self) -> bool {
        self.unsent.is_some()
    }

    pub(crate) async fn go_on_with_reply(&mut self) -> CommandResult {
        let (Some(unsent), None) = (self.unsent.take(), self.ending) else { return Ok(()) };
        match unsent {
            LongReply::Replay(mut replay) => {
                if replay.write_events(&mut self.out).await? {
                    self.unsent = Some(LongReply::Replay(replay));
                }
                Ok(())
            }
            LongReply::Slips(job) => slips::go_on(self, *job).await,
        }
    }

    /// Ends the reply to a line: with its refusal, if it got one, and with the prompt.
    pub(crate) fn end_reply(&mut self, done: CommandResult) {
        if let Err(refusal) = done {
            tracing::debug!(player = ?self.me.name().as_str(), code = ?refusal.code, "refused a line");
            self.app.monitor.meters.note_refusal(refusal.code);
            self.out.gap();
            self.out.refusal(&refusal);
        }
        self.active_at = Instant::now();
        self.show_prompt();
    }

    /// Repeats the prompt after news or Ctrl-C. A bot gets none, since it counts on exactly one
    /// prompt for each line, so a change of place comes to it as news.
    pub(crate) fn prompt_again(&mut self) {
        if !self.out.style.json {
            return self.show_prompt();
        }
        let place = self.place.to_message();
        if place != self.place_told && self.ending.is_none() {
            self.place_told = place;
            self.out.is_news = true;
            self.out.tell(Topic::Place { place }, self.place.in_words());
            self.out.is_news = false;
        }
    }

    pub(crate) fn show_prompt(&mut self) {
        if self.ending.is_some() {
            return;
        }
        if self.question_due && self.dialog.is_none() {
            follow_race::tell_of_others(self);
        }
        if std::mem::take(&mut self.question_due)
            && self.prompt() == self.place.prompt()
            && let Some((entry, viewpoint)) = self.place.showing()
        {
            let is_voting = self.place.vote_prompt().is_some() && !self.may_only_watch();
            if is_voting && let Some(scene) = entry.scene.scene_of::<Quest>() {
                self.out.prose(|page| page.say(quest::vote_question(scene)));
            } else {
                self.out.question(entry, viewpoint);
            }
        }
        self.place_told = self.place.to_message();
        self.out.prompt =
            Some(protocol::PromptMessage { prompt: self.prompt(), place: self.place_told });
    }

    fn prompt(&self) -> Prompt {
        match (&self.dialog, &self.paste) {
            (Some(_), _) => Prompt::Password,
            (_, Some(_)) => Prompt::File,
            _ => self.place.prompt(),
        }
    }

    pub(crate) fn tell_table_its_pace(&self) {
        if let Some(seat) = self.place.seat() {
            seat.cursor.table.note_pace(seat.player, self.pace());
        }
    }

    /// A program is known by its JSON. The page speaks that too, and asks for a person's pace.
    pub(crate) fn pace(&self) -> Pace {
        if self.app.config.has_only_bots || (self.out.style.json && !self.is_paced()) {
            Pace::Bot
        } else if self.is_paced() {
            Pace::Reading
        } else {
            Pace::Quick
        }
    }

    /// Whether the moves that it watches are slowed to a pace that a person can follow.
    pub(crate) fn is_paced(&self) -> bool {
        self.wants_pace.unwrap_or(!self.out.style.json)
    }

    /// Whether this client is waiting on others, in which case it is never timed out as idle.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self.prompt(), Prompt::Watch | Prompt::Wait)
    }

    /// How to come back to the games that a closing connection leaves.
    pub(crate) fn way_back(&self) -> String {
        let in_game = self.place.seat().is_some() && !self.is_local;
        identity::screens::way_back(&self.me.identity(), in_game)
    }

    pub(crate) fn may_only_watch(&self) -> bool {
        self.app.may_only_watch(&self.me)
    }

    /// Ends the session with a goodbye that gives the reason, and the way back.
    pub(crate) fn dismiss(&mut self, why: GoodbyeReason, text: &str) {
        self.dismiss_for_good(why, &format!("{text} {}", self.way_back()));
    }

    /// For a connection whose code, key or token no longer works.
    pub(crate) fn dismiss_for_good(&mut self, why: GoodbyeReason, goodbye: &str) {
        self.out.is_news = true;
        screens::lobby::draw_goodbye(&mut self.out, why, goodbye.trim_end());
        self.out.is_news = false;
        self.end(why.into());
    }

    /// `why` is for the log.
    pub(crate) fn end(&mut self, why: &'static str) {
        self.ending = Some(why);
    }

    pub(crate) fn ending(&self) -> Option<&'static str> {
        self.ending
    }

    /// Drops the client first, so that a slow final write holds no seat and no name.
    pub(crate) fn into_final_reply(mut self) -> Reply {
        self.out.take()
    }
}

/// However a session ends, a panic included, its player is no longer online.
impl Drop for Client {
    fn drop(&mut self) {
        self.place = Place::Lobby;
        self.app.identities.online.depart(&self.me);
        self.app.monitor.meters.note_departure(self.me.way_in);
    }
}
