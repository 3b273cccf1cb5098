//! A player's choices of screen, talk and privacy.

use net::Editing;
use protocol::Code;

use crate::identity::{Settings, screens};
use crate::screens::WIDTHS;
use crate::session::{Args, Client, CommandResult};

async fn choose(client: &mut Client, settings: Settings, confirmation: &str) -> CommandResult {
    client.app.identities.set_settings(&client.me, settings).await?;
    client.fit(client.terminal);
    screens::draw_settings(&mut client.out, settings, confirmation);
    Ok(())
}

pub(crate) async fn colour(client: &mut Client, args: Args<'_>) -> CommandResult {
    let on = args.on_or_off()?;
    let text = if on { "Colour is on." } else { "Colour is off." };
    choose(client, Settings { colour: Some(on), ..client.me.settings() }, text).await
}

pub(crate) async fn reader(client: &mut Client, args: Args<'_>) -> CommandResult {
    let on = args.on_or_off()?;
    let text = if on {
        "Reader mode is on. Each move tells only what changed, and 'look' tells everything."
    } else {
        "Reader mode is off."
    };
    choose(client, Settings { reader: Some(on), ..client.me.settings() }, text).await
}

pub(crate) async fn width(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (width, text) = match args.text.parse() {
        Ok(width) if WIDTHS.contains(&width) => (Some(width), format!("The width is now {width}.")),
        _ if args.text.eq_ignore_ascii_case("auto") => {
            (None, "The width follows your window.".into())
        }
        _ => {
            let least = WIDTHS.start();
            let max = WIDTHS.end();
            return Err(
                Code::Usage.because(format!("A width is {least} to {max} columns, or 'auto'."))
            );
        }
    };
    choose(client, Settings { width, ..client.me.settings() }, &text).await
}

pub(crate) async fn edit(client: &mut Client, args: Args<'_>) -> CommandResult {
    let on = args.on_or_off()?;
    if on && client.terminal.editing == Editing::Never {
        return Err(Code::Unsuitable
            .because("This client edits its own lines.")
            .advise("The editor works in telnet, and in ssh with a terminal."));
    }
    if !on && client.terminal.editing == Editing::Always {
        return Err(Code::Unsuitable
            .because("Over SSH, only the editor can show what you type.")
            .advise("Connect with 'ssh -T' to do without it."));
    }
    let text = if on {
        "The line editor is on, unless your client declines. Up recalls a line, and Tab completes a word."
    } else {
        "The line editor is off, and your client edits its own lines."
    };
    client.wants_editor = on;
    choose(client, Settings { edit_off: !on, ..client.me.settings() }, text).await
}

pub(crate) fn json(client: &mut Client, _: Args) -> CommandResult {
    client.out.style.json = true;
    client.tell_table_its_pace();
    screens::draw_json_greeting(&mut client.out, &client.me.name());
    Ok(())
}

pub(crate) async fn chat(client: &mut Client, args: Args<'_>) -> CommandResult {
    let on = args.on_or_off()?;
    let text =
        if on { "Chat is on." } else { "Chat is off. Only a host's announcements will reach you." };
    choose(client, Settings { chat_off: !on, ..client.me.settings() }, text).await
}

pub(crate) async fn private(client: &mut Client, args: Args<'_>) -> CommandResult {
    let private = args.on_or_off()?;
    let text = if private {
        "Your unfinished and later games are private: no one else can list, watch or replay them, and they stay out of the scores."
    } else {
        "Your unfinished and later games are public. Those you finished in private stay private."
    };
    choose(client, Settings { private, ..client.me.settings() }, text).await
}
