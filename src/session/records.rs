//! Games that have been played: `history` and `scores`.

use std::sync::Arc;

use super::command::{first_word, split_page};
use super::{Done, Session};
use crate::games::Kind;
use crate::model::Course;
use crate::refusal::{Code, Refusal};
use crate::store::{courses, games, results};
use crate::util::words::{did_you_mean, quote};
use crate::view::lists::{self, PageNumber};

impl Session {
    pub(super) async fn history(&mut self, arguments: &str) -> Done {
        let (name, page) = split_page(arguments);
        let player =
            if name.is_empty() { self.me.player() } else { self.hub.find_player(name).await? };
        let (id, me) = (player.id, self.me.id());
        let rows =
            self.hub.store.read(move |db| results::history(db, id, me, page.window())).await?;
        lists::draw_history(&mut self.out, &player.name, &page.fill(rows));
        Ok(())
    }

    pub(super) async fn scores(&mut self, arguments: &str) -> Done {
        // A name may end in a number, which is then no page.
        let is_a_name =
            Kind::ALL.iter().any(|&kind| self.hub.shelf().get(kind, arguments).is_some());
        let (wanted, page) =
            if is_a_name { (arguments, PageNumber(1)) } else { split_page(arguments) };
        for course in self.courses_called(wanted).await? {
            let (me, asked) = (self.me.id(), Arc::clone(&course));
            let (rows, own) = self
                .hub
                .store
                .read(move |db| results::scores(db, &asked, me, page.window()))
                .await?;
            let command = format!("scores {}", course.name);
            lists::draw_scores(
                &mut self.out,
                &command,
                course.kind(),
                &course.name,
                &page.fill(rows),
                own.as_ref(),
            );
        }
        Ok(())
    }

    /// With no name: the course of this player's latest game, or else the two gentlest.
    async fn courses_called(&self, name: &str) -> Result<Vec<Arc<Course>>, Refusal> {
        let (shelf, me) = (self.hub.shelf(), self.me.id());
        if name.is_empty() {
            let latest = self.hub.store.read(move |db| {
                results::latest_finished(db, me, None)?
                    .map_or(Ok(None), |id| games::load_start(db, id))
            });
            return match latest.await? {
                Some(record) => Ok(vec![record.header.course]),
                None => Kind::ALL.into_iter().map(|kind| shelf.pick(kind, "")).collect(),
            };
        }
        let mut found: Vec<_> =
            Kind::ALL.into_iter().filter_map(|kind| shelf.get(kind, name)).collect();
        let lower = name.to_lowercase();
        let (word, only) = first_word(&lower);
        let kinds =
            Kind::ALL.into_iter().filter(|kind| only.is_empty() || only.parse() == Ok(*kind));
        if word == "daily" {
            for kind in kinds {
                found.push(self.hub.daily(self.hub.store.clock.today(), kind).await?.course);
            }
        } else if let Some(Ok(day)) = word.strip_prefix("daily-").map(str::parse) {
            for kind in kinds {
                found.extend(
                    self.hub
                        .store
                        .read(move |db| courses::daily(db, day, kind))
                        .await?
                        .map(|daily| daily.course),
                );
            }
        }
        if found.is_empty() {
            let near = did_you_mean(
                name,
                shelf.names(Kind::Quest).chain(shelf.names(Kind::Zero)).chain(["daily"]),
            );
            let text = format!(
                "There is no labyrinth or board called {}.{near} See 'labyrinths' and 'boards'.",
                quote(name)
            );
            return Err(Code::NotFound.because(text));
        }
        Ok(found)
    }
}
