use super::*;
use crate::identity::sql;

const KEY: PublicKey = PublicKey([7; 32]);

fn stored(id: i64, name: &str, password_hash: Option<&str>) -> Stored {
    let account = password_hash.is_some();
    Stored {
        player: Player { name: Name::stored(name), account, ..Player::guest(PlayerId(id)) },
        password_hash: password_hash.map(String::from),
        is_host: false,
        is_idle: false,
    }
}

fn ada() -> Identity {
    let guest = Identity::guest(PlayerId(1)).with_key(KEY, KeyOwner::NotMe);
    guest.register(Name::stored("ada"), "hash".into()).unwrap()
}

fn every_proof() -> [Proof; 4] {
    [
        Proof::Password { account: PlayerId(2), hash: "other".into() },
        Proof::Token(Token::draw().unwrap()),
        Proof::Code(ResumeCode::draw().unwrap()),
        Proof::Key(KEY),
    ]
}

#[test]
fn an_account_becomes_no_one_else_by_any_proof() {
    for proof in every_proof() {
        for other in [stored(2, "bob", Some("other")), stored(3, "gus", None)] {
            assert_eq!(ada().sign_in(&other, &proof).err().unwrap().code, Code::Account);
        }
    }
    assert!(ada().rename(Name::stored("eve")).is_err());
    assert!(ada().register(Name::stored("eve"), "hash".into()).is_err());
    assert!(ada().with_key(KEY, KeyOwner::NotMe).key_of_other_player().is_none());
}

#[test]
fn a_guest_is_merged_into_an_account_and_never_into_another_guest() {
    let guest = Identity::guest(PlayerId(1));
    let merged = |other| guest.sign_in(&other, &Proof::Key(KEY)).unwrap().merged;
    assert_eq!(merged(stored(2, "bob", Some("other"))), Some(GuestId(PlayerId(1))));
    assert_eq!(merged(stored(3, "gus", None)), None);
}

#[test]
fn signing_out_leaves_every_right_and_secret_behind_but_not_a_mute() {
    let settings = Settings { private: true, width: Some(50), ..Settings::default() };
    let host = ada().with_host_rights(true).with_token(Token::draw().unwrap());
    let guest = host.with_settings(settings).with_muted(true).sign_out(PlayerId(9));
    assert!(!guest.is_account());
    assert!(!guest.is_host());
    assert!(guest.token().is_none());
    assert!(guest.password_hash().is_none());
    assert_eq!(guest.settings(), Settings { private: false, ..settings });
    assert!(guest.player().muted);
}

#[test]
fn a_key_is_claimed_once_there_is_something_to_come_back_to_and_after_each_change_of_player() {
    let guest = Identity::guest(PlayerId(1)).with_key(KEY, KeyOwner::Undecided);
    assert!(guest.key_to_claim().is_none());
    assert!(guest.rename(Name::stored("gus")).unwrap().key_to_claim().is_some());

    let beside_its_owner =
        guest.with_key(KEY, KeyOwner::NotMe).rename(Name::stored("eve")).unwrap();
    assert!(beside_its_owner.key_to_claim().is_none());
    assert!(ada().key_to_claim().is_some());
    assert!(ada().with_key(KEY, KeyOwner::Me).with_password("new".into()).key_to_claim().is_some());
}

#[tokio::test]
async fn the_store_too_refuses_to_merge_an_account() {
    use crate::cost::Payer;
    use crate::db::{Quota, Store};

    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path(), crate::util::clock::Clock::SYSTEM).unwrap();
    let merge_ada_into_bob = |db: &_| {
        sql::register(db, &stored(1, "ada", Some("hash")).player, "hash")?;
        sql::register(db, &stored(2, "bob", Some("other")).player, "other")?;
        let is_merged = sql::merge::merge(db, GuestId(PlayerId(1)), PlayerId(2), |_, _, _| Ok(()))?;
        Ok((is_merged, sql::account(db, "ada")?.is_some()))
    };
    assert_eq!(
        store.write(&Payer::SERVER, Quota::New, merge_ada_into_bob).await,
        Ok((false, true))
    );
}
