//! Giving pupils passwords. All are hashed first, with progress shown, and then stored at once, so a
//! connection that drops meanwhile has changed nothing.

use protocol::{PasswordSlip, Refusal};

use super::lookup::{check_is_in_hosts_care, class_called, pupil_called};
use crate::class::enrolment::Plan;
use crate::class::{Pupil, screens, sql};
use crate::db::{self, Db, Quota};
use crate::identity;
use crate::identity::secret::DrawnPassword;
use crate::session::{Args, Client, CommandResult, LongReply};

/// How many are hashed between two reports of progress.
const PASSWORDS_AT_ONCE: usize = 25;

pub(crate) struct SlipJob {
    class: Option<String>,
    recipients: Recipients,
    passwords: Vec<DrawnPassword>,
}

enum Recipients {
    Newcomers(Box<Plan>),
    /// Whoever signs in meanwhile keeps the password that they used.
    YetToSignIn(Vec<Pupil>),
    One(Pupil),
}

impl SlipJob {
    pub(super) fn for_newcomers(plan: Plan) -> Self {
        Self::new(Some(plan.preview.class.clone()), Recipients::Newcomers(Box::new(plan)))
    }

    fn new(class: Option<String>, recipients: Recipients) -> Self {
        Self { class, recipients, passwords: Vec::new() }
    }

    fn total(&self) -> usize {
        match &self.recipients {
            Recipients::Newcomers(plan) => plan.count_new_accounts(),
            Recipients::YetToSignIn(pupils) => pupils.len(),
            Recipients::One(_) => 1,
        }
    }

    fn store(&self, db: &Db) -> db::Result<Result<Vec<PasswordSlip>, Refusal>> {
        let pupils = match &self.recipients {
            Recipients::Newcomers(plan) => return plan.carry_out(db, &self.passwords),
            Recipients::YetToSignIn(pupils) => &pupils[..],
            Recipients::One(pupil) => std::slice::from_ref(pupil),
        };
        let mut slips = Vec::new();
        for (pupil, password) in pupils.iter().zip(&self.passwords) {
            let is_wanted = matches!(self.recipients, Recipients::One(_))
                || sql::slips::is_unused(db, pupil.player)?;
            // One who has been deleted meanwhile must not get a way back in.
            if is_wanted && sql::classes::as_pupil(db, pupil.player)?.is_some() {
                identity::sql::set_password(db, pupil.player, &password.hash)?;
                sql::slips::note_unused(db, pupil.player)?;
                slips.push(pupil.slip(password));
            }
        }
        Ok(Ok(slips))
    }
}

pub(crate) async fn newpassword(client: &mut Client, args: Args<'_>) -> CommandResult {
    let (pupil, _) = pupil_called(client, args.text).await?;
    check_is_in_hosts_care(client, &pupil).await?;
    go_on(client, SlipJob::new(None, Recipients::One(pupil))).await
}

pub(crate) async fn newslips(client: &mut Client, args: Args<'_>) -> CommandResult {
    let class = class_called(client, Some(args.text)).await?;
    let query = move |db: &_| {
        let mut waiting = Vec::new();
        for pupil in sql::classes::pupils(db, class.id)? {
            if sql::slips::is_unused(db, pupil.player)?
                && identity::sql::is_in_hosts_care(db, pupil.player)?
            {
                waiting.push(pupil);
            }
        }
        Ok(waiting)
    };
    let pupils = client.app.classes.read_slow(query).await?;
    go_on(client, SlipJob::new(Some(class.name), Recipients::YetToSignIn(pupils))).await
}

/// Takes one step, and leaves the rest of the job as the client's unsent reply.
pub(crate) async fn go_on(client: &mut Client, mut job: SlipJob) -> CommandResult {
    let total = job.total();
    let batch = PASSWORDS_AT_ONCE.min(total - job.passwords.len());
    let draw = move || (0..batch).map(|_| DrawnPassword::draw()).collect::<Result<Vec<_>, _>>();
    job.passwords.extend(client.app.classes.in_background(draw).await??);
    if job.passwords.len() < total {
        screens::draw_hashing(&mut client.out, job.passwords.len(), total);
        client.unsent = Some(LongReply::Slips(Box::new(job)));
        return Ok(());
    }
    let class = job.class.clone();
    let slips =
        client.app.store.write(client.payer(), Quota::New, move |db| job.store(db)).await??;
    let on = class.as_deref().or(slips.first().map(|slip| slip.name.as_str()));
    client.log_host_act("give passwords", on.unwrap_or_default());
    screens::draw_slips(&mut client.out, class, &slips, client.page_url.as_deref());
    Ok(())
}
