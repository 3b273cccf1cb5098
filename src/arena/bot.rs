//! One entrant: a built-in level, or a program.

use std::path::Path;

use games::Level;

use crate::names::Name;

pub(crate) struct Bot {
    /// As it was typed. For a program, this is its command line.
    pub typed: String,
    /// The same, but told apart from any other that was typed alike.
    pub label: String,
    /// What it plays under.
    pub name: Name,
    /// `None` for a program.
    pub level: Option<Level>,
}

impl Bot {
    pub(crate) fn all(typed: &[String]) -> Vec<Self> {
        let mut bots: Vec<Self> = Vec::new();
        for line in typed.iter().map(|line| line.trim()) {
            let copy = 1 + bots.iter().filter(|earlier| earlier.typed == line).count();
            bots.push(Self {
                typed: line.into(),
                label: if copy > 1 { format!("{line} ({copy})") } else { line.into() },
                name: name_for(line, bots.len() + 1),
                level: line.parse().ok(),
            });
        }
        bots
    }
}

/// `python3 bots/sly.py`, as the second bot, is `sly-2`.
fn name_for(line: &str, number: usize) -> Name {
    let file = line.split_whitespace().find(|word| word.contains('.')).unwrap_or(line);
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    Name::choose(&format!("{stem}-{number}")).unwrap_or(Name::stored(&format!("bot-{number}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bot_has_a_label_and_a_name_of_its_own() {
        let typed = ["Hard", "python3 bots/sly.py -v", "Hard", "node -e 'x'"].map(String::from);
        let bots = Bot::all(&typed);
        let described = bots.iter().map(|bot| (bot.label.as_str(), bot.name.as_str(), bot.level));
        assert_eq!(
            Vec::from_iter(described),
            [
                ("Hard", "Hard-1", Some(Level::Hard)),
                ("python3 bots/sly.py -v", "sly-2", None),
                ("Hard (2)", "Hard-3", Some(Level::Hard)),
                ("node -e 'x'", "bot-4", None),
            ]
        );
    }
}
