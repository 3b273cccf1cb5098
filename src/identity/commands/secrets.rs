//! Keeps a way of signing in from being said aloud, as when it is typed into the page's talk box.

use net::Cue;
use protocol::{Code, Refusal};

use crate::db::{self, Db};
use crate::identity::secret::{Password, ResumeCode, Token};
use crate::identity::sql;
use crate::identity::state::Proof;
use crate::session::{Client, CommandResult};

/// Refuses `talk` that holds a live resume code or token, or that reads as a sign-in.
pub(crate) async fn check_holds_no_secret(client: &mut Client, talk: &str) -> CommandResult {
    let words: Vec<&str> = talk.trim_start_matches('/').split(' ').collect();
    let proofs = proofs_in(talk);
    let claim = &client.app.identities.claim;
    if proofs.iter().any(|it| matches!(it, Proof::Code(code) if claim.has_secret(*code))) {
        client.out.cue = Some(Cue::Secret);
        return Err(Code::Unsuitable
            .because("That holds the secret that makes a host, so it was not sent.")
            .advise("To use it, open its link, or give it to the command 'claim'."));
    }
    let what = if reads_as_a_resume(&words) {
        "looks like a resume code or a token"
    } else if reads_as_a_login(client, &words).await? {
        "looks like a sign-in with a password"
    } else if !proofs.is_empty() && client.read(move |db| is_any_live(db, &proofs)).await? {
        "holds a resume code or a token"
    } else {
        return Ok(());
    };
    client.out.cue = Some(Cue::Secret);
    Err(Code::Unsuitable.because(format!(
        "That {what}, so it was not sent. Anyone who read it could sign in with it."
    )))
}

/// Even a code with a typo in it gives most of the right one away.
fn reads_as_a_resume(words: &[&str]) -> bool {
    let [command, secret] = words else { return false };
    is_one_of(command, &["resume", "token"])
        && (secret.matches('-').count() >= 3 || ResumeCode::read(secret).is_some())
}

/// Matches `login NAME PASSWORD` and `register NAME PASSWORD`. A password of several words counts
/// only after an account's name, so that `login does not work` is still talk.
async fn reads_as_a_login(client: &Client, words: &[&str]) -> Result<bool, Refusal> {
    let [command, name, rest @ ..] = words else { return Ok(false) };
    let could_be_a_password = Password::new(&rest.join(" ")).check_strength().is_ok();
    if !is_one_of(command, &["login", "register"]) || !could_be_a_password {
        return Ok(false);
    }
    let name = name.to_string();
    Ok(rest.len() == 1 || client.read(move |db| sql::account(db, &name)).await?.is_some())
}

fn is_one_of(word: &str, commands: &[&str]) -> bool {
    commands.iter().any(|command| command.eq_ignore_ascii_case(word))
}

/// Everything in `talk` that is shaped like a code or a token, however its groups are set apart.
fn proofs_in(talk: &str) -> Vec<Proof> {
    let groups: Vec<&str> =
        talk.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut proofs = Vec::new();
    for start in 0..groups.len() {
        let mut run = String::new();
        // Codes come in groups of four, which spares most sentences a look in the store.
        for group in groups[start..].iter().take_while(|group| group.len() % 4 == 0) {
            run += group;
            match run.len() {
                ResumeCode::LENGTH => proofs.extend(ResumeCode::read(&run).map(Proof::Code)),
                length if length < 2 * ResumeCode::LENGTH => {}
                _ => {
                    run.insert(ResumeCode::LENGTH, '.');
                    proofs.extend(Token::read(&run).map(Proof::Token));
                    break;
                }
            }
        }
    }
    proofs
}

fn is_any_live(db: &Db, proofs: &[Proof]) -> db::Result<bool> {
    for proof in proofs {
        if sql::by_proof(db, proof)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
