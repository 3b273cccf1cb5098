//! What a game declares of itself.

use protocol::Kind;

#[derive(Debug)]
pub struct GameSpec {
    pub turns: Turns,
    pub scoring: Scoring,
    /// What its score counts.
    pub unit: &'static str,
    pub max_seats: usize,
    /// The first is the first seat's. Everyone else picks one of the rest as they join.
    pub roles: &'static [Role],
    /// What it is played on.
    pub course_noun: &'static str,
    /// The game whose labyrinths or boards it uses, if any.
    pub courses_of: Option<Kind>,
    /// The one that is played when none is named.
    pub default_course: &'static str,
    pub has_dice: bool,
}

/// How turns are taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turns {
    OnePlayer,
    /// Each move belongs to one seat.
    BySeat,
    /// In each round, every seat gives a secret order, and all are played together.
    AllAtOnce,
}

/// What a result is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scoring {
    /// It is played against a course, and the lowest score is best. Such a game has files and
    /// a daily.
    Score,
    /// It is played against others, at tables where strangers meet, and accounts are rated.
    Win,
}

/// A part that a player takes in a shared game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// As it is typed and stored.
    pub word: &'static str,
    /// As it stands in a sentence.
    pub spoken: &'static str,
    /// What someone who is choosing should know.
    pub traits: &'static str,
}

impl GameSpec {
    pub fn is_scored(&self) -> bool {
        self.scoring == Scoring::Score
    }

    /// The roles that someone who joins can pick from.
    pub fn open_roles(&self) -> &'static [Role] {
        self.roles.get(1..).unwrap_or_default()
    }

    pub fn role_called(&self, word: &str) -> Option<Role> {
        self.roles.iter().copied().find(|role| role.word == word)
    }
}
