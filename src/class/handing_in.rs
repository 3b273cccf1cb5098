//! What homework changes when a pupil hands a file in, or withdraws one.

use std::cmp::Ordering;

use games::spec;
use protocol::{Code, Refusal};

use super::assignment::size_in_words;
use super::sql::work::HandedIn;
use super::{Assignment, Classes, Task, marks, sql};
use crate::catalog::CheckedFile;
use crate::cost::Payer;
use crate::ids::PlayerId;

impl Classes {
    /// The assignments that a file answers. It is refused if it is of the wrong kind for them, or
    /// if the one that it would replace does better.
    pub(crate) async fn check_file(
        &self,
        payer: &Payer,
        player: PlayerId,
        file: &CheckedFile,
    ) -> Result<Vec<Assignment>, Refusal> {
        let asking = self.asking_for(payer, player, file.title.as_str()).await?;
        let kind = file.layout.kind();
        let is_wanted = asking.iter().any(|(assignment, _)| assignment.task.kind() == Some(kind));
        let mut answered = Vec::new();
        for (assignment, earlier) in asking {
            let Assignment { name, task, .. } = &assignment;
            if task.kind() == Some(kind) {
                self.check_does_no_worse(&assignment, file, earlier)?;
                answered.push(assignment);
            } else if !is_wanted || earlier.is_some() {
                return Err(Code::BadFile.because(format!(
                    "That is a {}, and {name} asks you to {}, so it was not stored.",
                    spec(kind).course_noun,
                    task.in_words()
                )));
            }
        }
        Ok(answered)
    }

    fn check_does_no_worse(
        &self,
        assignment: &Assignment,
        file: &CheckedFile,
        earlier: Option<HandedIn>,
    ) -> Result<(), Refusal> {
        let (&Task::Make { kind, size: least }, Some(earlier)) = (&assignment.task, earlier) else {
            return Ok(());
        };
        let turns_late = assignment.is_due(self.now()) && !assignment.is_due(earlier.at);
        let mark = marks::for_file(file.size, least);
        let cause = match mark.cmp(&marks::for_file(earlier.size, least)) {
            Ordering::Less => {
                format!("That has {}, and would get a lower mark", size_in_words(kind, file.size))
            }
            Ordering::Equal if turns_late => "That would be late, and get no higher mark".into(),
            _ => return Ok(()),
        };
        Err(Code::BadFile.because(format!(
            "{cause}, so your earlier one stays. Under another name it can be stored."
        )))
    }

    /// To withdraw homework would take its mark away.
    pub(crate) async fn check_is_no_homework(
        &self,
        payer: &Payer,
        player: PlayerId,
        title: &str,
    ) -> Result<(), Refusal> {
        match self.asking_for(payer, player, title).await?.iter().find(|(_, file)| file.is_some()) {
            Some((Assignment { name, .. }, _)) => Err(Code::NotOwner
                .because(format!("{name} is homework, so only a host can withdraw it."))
                .advise(format!("'submit {name}' replaces it."))),
            None => Ok(()),
        }
    }

    /// The assignments that ask a pupil for a file of this title, each with any that answers it.
    async fn asking_for(
        &self,
        payer: &Payer,
        player: PlayerId,
        title: &str,
    ) -> Result<Vec<(Assignment, Option<HandedIn>)>, Refusal> {
        let title = title.to_owned();
        let query = move |db: &_| {
            let with_file =
                |it: Assignment| sql::work::handed_in(db, it.id, player).map(|file| (it, file));
            sql::assignments::asking_for(db, player, &title)?.into_iter().map(with_file).collect()
        };
        self.store.read(payer, query).await
    }
}
