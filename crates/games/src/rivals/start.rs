//! The start of a game: how many parties there are, where they play, and who gets which door.

use std::sync::Arc;

use protocol::{Code, Refusal};

use super::site::Site;
use super::{DEFAULT_PARTIES, Entrant, Event, MAX_PARTIES, Move, PARTIES, PartyId, Rivals, Style};
use crate::dice::Throw;
use crate::level::Level;
use crate::lineup::{Lineup, Side};
use crate::words::{quote, split};

/// `args` may give the number of parties and the computers' level, in either order.
pub(super) fn read(people: usize, args: &str) -> Result<Move, Refusal> {
    let mut parties = None;
    let mut level = None;
    for word in split(args) {
        if parties.is_none()
            && let Ok(number) = word.parse()
        {
            parties = Some(number);
        } else if level.is_none()
            && let Ok(named) = word.parse()
        {
            level = Some(named);
        } else {
            return Err(Code::Usage
                .because(format!("{} is not a number of parties and a level.", quote(args)))
                .advise(format!(
                    "Type 'start', and add 2 to {MAX_PARTIES}, or 'easy', 'normal' or 'hard'."
                )));
        }
    }
    Ok(Move::Start { people, parties, level: level.unwrap_or_default() })
}

impl Rivals {
    pub(super) fn begin(
        &self,
        people: usize,
        wanted: Option<usize>,
        level: Level,
    ) -> Result<Event, Refusal> {
        let parties = wanted.unwrap_or(people.max(DEFAULT_PARTIES));
        if !PARTIES.contains(&parties) || parties < people {
            return Err(wrong_number_of_parties(people));
        }
        self.set_out(&Lineup::filled(people, parties, level), level)
    }

    /// A computer of the `stand_in` level takes the party of a person who resigns.
    pub(super) fn set_out(
        &self,
        Lineup(sides): &Lineup,
        stand_in: Level,
    ) -> Result<Event, Refusal> {
        if self.state.is_some() {
            return Err(Code::WrongPlace.because("This game has already started."));
        }
        let people = sides.iter().filter(|side| side.computer.is_none()).count();
        let Site { chart, lair, mut doors, forges } = self.site(sides.len(), people.max(2))?;
        self.seed.dice(Throw::Doors).shuffle(&mut doors);
        let entrant = |(party, side): (PartyId, &Side)| {
            // By its start, so that computers who change doors change styles too.
            let style = Style::for_party(PartyId::of_seat(side.start)?);
            Some(Entrant {
                party,
                door: *doors.get(side.start)?,
                style: if side.computer.is_some() { Some(style) } else { None },
                level: side.computer.unwrap_or(stand_in),
            })
        };
        let parties: Option<_> = PartyId::all().zip(sides).map(entrant).collect();
        let parties = parties.ok_or_else(|| wrong_number_of_parties(people))?;
        Ok(Event::Began { labyrinth: Arc::new(chart), lair, forges, parties })
    }

    /// A refusal suggests another number of parties that would fit, from `fewest` up.
    fn site(&self, parties: usize, fewest: usize) -> Result<Site, Refusal> {
        let site_for = |parties| match &self.labyrinth {
            Some(labyrinth) => Site::new(labyrinth, parties),
            None => Site::generate(parties, self.seed),
        };
        site_for(parties).map_err(|why| {
            let remedy = match (fewest..=MAX_PARTIES).find(|&other| site_for(other).is_ok()) {
                Some(other) => format!("'start {other}' would work."),
                None => "'leave', and then 'rivals new', gets one that does.".into(),
            };
            Code::Unsuitable
                .because(format!("This labyrinth does not suit {parties} parties: {why}."))
                .advise(remedy)
        })
    }
}

fn wrong_number_of_parties(people: usize) -> Refusal {
    let fewest = people.max(2);
    let cause = format!("This table can play with {fewest} to {MAX_PARTIES} parties");
    Code::Usage
        .because(format!("{cause}."))
        .advise_only(format!("{cause}, as in 'start {fewest}'."))
}
