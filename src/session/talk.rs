//! Talking to one person, and being left alone.

use serde_json::json;

use super::command::{first_word, usage};
use super::{Done, Session};
use crate::player::{Likeness, Name, PlayerId};
use crate::refusal::{Code, Refusal};
use crate::store::moderation;
use crate::util::words::{list, quote};
use crate::view::Topic;

impl Session {
    pub(super) fn tell(&mut self, arguments: &str) -> Done {
        match first_word(arguments) {
            (_, "") => Err(usage("tell")),
            (name, text) => self.hub.tell(&self.me, name, text),
        }
    }

    async fn blocks(&self) -> Result<Vec<(PlayerId, Name)>, Refusal> {
        let me = self.me.id();
        self.hub.store.read(move |db| moderation::blocks(db, me)).await
    }

    pub(super) async fn block(&mut self, name: &str) -> Done {
        if name.is_empty() {
            let names: Vec<Name> = self.blocks().await?.into_iter().map(|(_, name)| name).collect();
            let whom = if names.is_empty() { "no one".into() } else { list(&names, "and") };
            self.out.tell(Topic::Block, json!({ "blocked": names }), format!("You block {whom}."));
            return Ok(());
        }
        let other = self.hub.find_player(name).await?;
        if other.id == self.me.id() {
            return Err(Code::Usage.because("That is you. 'who' lists the others."));
        }
        let name = other.name.clone();
        self.hub.block(&self.me, other).await?;
        self.out.note(Topic::Block, format!("{name} can no longer reach, watch or join you."));
        Ok(())
    }

    /// Goes by the blocked player's name, which someone else may have taken since.
    pub(super) async fn unblock(&mut self, typed: &str) -> Done {
        let (number, likeness) = (Name::guest_number(typed), Likeness::of(typed));
        let is_meant = |(id, name): &(PlayerId, Name)| {
            number == Some(*id) || Likeness::of(name.as_str()).small == likeness.small
        };
        let (id, name) = self.blocks().await?.into_iter().find(is_meant).ok_or_else(|| {
            Code::NotFound
                .because(format!("You do not block {}. 'block' lists whom you do.", quote(typed)))
        })?;
        self.hub.unblock(self.me.id(), id).await?;
        self.out.note(Topic::Block, format!("{name} is no longer blocked."));
        Ok(())
    }
}
