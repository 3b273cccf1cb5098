//! A teacher who sets homework, a pupil who earns a mark for it, and one who is given a mark.

use std::convert::Infallible;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use super::load::{Load, Transcript, rows, signed_in, text};
use super::moves::{StoredGames, plodding_move};
use super::session::{Killed, Session};
use super::tally::{Fact, Tally};
use crate::class::{logs_in, slips};
use crate::harness::{Bot, Server};
use crate::races::WIN;
use crate::storage::printed;

const PUPILS: [&str; 2] = ["keen", "absent"];
/// A class holds 100, so older ones are taken back.
const ASSIGNMENTS_KEPT: usize = 80;

pub(super) struct Homework {
    teachers_token: String,
    pupils_token: String,
    /// The number in the name of the latest assignment that was asked for.
    latest: usize,
}

fn new_token(mut account: Bot) -> String {
    text(&account.does("token").info("token")["token"])
}

impl Homework {
    pub(super) fn new(server: &Server) -> Self {
        let teacher = server.account("teach");
        printed(server.admin(&["grant", "teach"]));
        let slips = slips(server.admin(&["add", "--class", "7B", PUPILS[0], PUPILS[1]]));
        Self {
            teachers_token: new_token(teacher),
            pupils_token: new_token(logs_in(server, &slips[0])),
            latest: 0,
        }
    }

    /// The assignment's column in the class's `grid`. `None` if it may have been taken back.
    fn column_of(&self, grid: &Value, assignment: &Value) -> Option<usize> {
        let number: usize =
            text(&assignment["name"]).strip_prefix("task").unwrap().parse().unwrap();
        if number + ASSIGNMENTS_KEPT <= self.latest {
            return None;
        }
        let is_it = |it: &Value| {
            ["id", "name", "about", "due"].iter().all(|key| it[key] == assignment[key])
        };
        let column = rows(&grid["assignments"]).iter().position(is_it);
        assert!(column.is_some(), "shown, and then lost: {assignment}");
        column
    }

    /// No cell is marked twice, so a mark that was shown is final.
    fn check_mark(
        &self,
        grid: &Value,
        pupil: usize,
        assignment: &Value,
        work: &Value,
        tally: &mut Tally,
    ) {
        if let Some(column) = self.column_of(grid, assignment)
            && work["mark"].is_u64()
        {
            let stored = &grid["pupils"][pupil]["work"][column];
            for key in ["mark", "game", "overruled"] {
                assert_eq!(stored[key], work[key], "the {key} of {work} for {assignment}");
            }
            tally.count(Fact::Mark);
        }
    }
}

fn finish_the_board(pupil: &mut Session) -> Result<(), Killed> {
    while pupil.is_in_a_game() {
        pupil.does(&plodding_move(&pupil.bot.scene))?;
    }
    Ok(())
}

impl Load for Homework {
    fn connect(&self, server: &Server) -> Vec<Bot> {
        vec![signed_in(server, &self.teachers_token), signed_in(server, &self.pupils_token)]
    }

    fn play(
        &mut self,
        clients: &mut [Session],
        dice: &mut ChaCha8Rng,
    ) -> Result<Infallible, Killed> {
        let [teacher, pupil] = clients else { unreachable!() };
        pupil.resumes()?;
        loop {
            finish_the_board(pupil)?;
            self.latest += 1;
            if self.latest > ASSIGNMENTS_KEPT {
                // A kill may have kept that one from being set.
                let oldest = self.latest - ASSIGNMENTS_KEPT;
                teacher.tries(&format!("unassign task{oldest}"), &["not_found"])?;
            }
            let name = format!("task{}", self.latest);
            teacher.does(&format!("assign {name} zero square due 2999-01-01"))?;
            teacher.does(&format!("mark {} {name} {}", PUPILS[1], dice.random_range(0..=100)))?;
            pupil.does(&format!("homework {name}"))?;
            if dice.random_bool(0.5) {
                pupil.does(WIN)?;
            }
        }
    }

    fn check(&mut self, server: &Server, shown: &[Transcript], tally: &mut Tally) {
        let mut teacher = signed_in(server, &self.teachers_token);
        let grid = teacher.does("class 7B").info("class").clone();
        for object in shown.iter().flatten() {
            match object["topic"].as_str() {
                Some("assigned") if self.column_of(&grid, object).is_some() => {
                    tally.count(Fact::Assignment)
                }
                Some("assignment") => self.check_mark(&grid, 0, object, object, tally),
                Some("work") => {
                    self.check_mark(&grid, 1, &object["assignment"], &object["work"], tally)
                }
                _ => {}
            }
        }
        StoredGames::new(server, teacher).check(&shown[1], Fact::PlayedEvent, tally);
    }
}
