//! `classlist` and `enrol`: a list is pasted and shown, and only then are its accounts made.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use protocol::{Code, Refusal};

use super::slips::{self, SlipJob};
use crate::class::enrolment::{self, Plan};
use crate::class::list::{Choices, Sheet};
use crate::class::{ClassName, screens};
use crate::session::paste::{self, Purpose};
use crate::session::{Args, Client, CommandResult, strip_last_word};

/// A list that is being pasted.
pub(crate) struct Upload {
    class: ClassName,
    is_base64: bool,
}

/// A list that has been pasted, and awaits `enrol`.
pub(crate) struct Draft {
    class: ClassName,
    sheet: Arc<Sheet>,
    /// What the host was last shown, if the list could be read.
    plan: Option<Plan>,
}

/// `allowed` is whether the command works here.
pub(crate) fn classlist(client: &mut Client, args: Args, allowed: CommandResult) {
    client.class_list = None;
    let upload = allowed.and_then(|()| {
        let before_base64 = strip_last_word(args.checked()?.text, "base64");
        let class = ClassName::choose(before_base64.unwrap_or(args.text))?;
        Ok(Upload { class, is_base64: before_base64.is_some() })
    });
    paste::begin(client, &paste::CLASS_LIST, upload.map(Purpose::ClassList));
}

pub(crate) async fn take_file(client: &mut Client, upload: Upload, text: &str) -> CommandResult {
    let text = text.to_owned();
    let read = move || {
        if !upload.is_base64 {
            return Sheet::read(text.as_bytes());
        }
        let bytes = BASE64_STANDARD.decode(String::from_iter(text.split_whitespace()));
        Sheet::read(&bytes.map_err(|_| "That is not base64, or a part of it is missing.")?)
    };
    let sheet = client.app.classes.in_background(read).await?;
    let sheet = sheet.map_err(|cause| Code::BadFile.because(cause).advise("Nothing was made."))?;
    show(client, upload.class, Arc::new(sheet), Choices::default()).await
}

pub(crate) async fn enrol(client: &mut Client, args: Args<'_>) -> CommandResult {
    let choices = read_choices(args)?;
    let Some(draft) = client.class_list.take() else {
        return Err(Code::NotFound
            .because("No class list is waiting on this connection.")
            .advise("'classlist CLASS' takes one."));
    };
    match *draft {
        Draft { plan: Some(plan), .. } if args.text.is_empty() => {
            slips::go_on(client, SlipJob::for_newcomers(plan)).await
        }
        Draft { class, sheet, .. } => show(client, class, sheet, choices).await,
    }
}

async fn show(
    client: &mut Client,
    class: ClassName,
    sheet: Arc<Sheet>,
    choices: Choices,
) -> CommandResult {
    let mut draft = Draft { class: class.clone(), sheet: Arc::clone(&sheet), plan: None };
    let plan = client.app.classes.read_slow(move |db| Plan::new(db, class, &sheet, &choices)).await;
    let shown = match plan.and_then(|plan| plan) {
        Ok(plan) => {
            screens::draw_plan(&mut client.out, &plan.preview);
            draft.plan = Some(plan);
            Ok(())
        }
        Err(refusal) => {
            let top = enrolment::unread(draft.class.as_str(), &draft.sheet);
            screens::draw_unread_list(&mut client.out, &top);
            Err(refusal.advise(
                "'enrol columns 2 1 header 1' would take the names from those two columns, under headings in row 1. 'header 0' says that there are none.",
            ))
        }
    };
    client.class_list = Some(Box::new(draft));
    shown
}

fn read_choices(args: Args) -> Result<Choices, Refusal> {
    let text = args.text.to_lowercase();
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty()).peekable();
    let mut choices = Choices::default();
    while let Some(word) = words.next() {
        let mut numbers = Vec::new();
        while let Some(Ok(number)) = words.peek().map(|next| next.parse()) {
            numbers.push(number);
            words.next();
        }
        match (word, &numbers[..]) {
            ("columns" | "column", [_, ..]) => choices.columns = numbers,
            ("header", &[line]) => choices.header = Some(line),
            ("existing", []) => choices.uses_existing = true,
            _ => return Err(args.misused()),
        }
    }
    Ok(choices)
}
