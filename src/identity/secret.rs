//! Resume codes, tokens, passwords and seeds: everything that must not be guessed.

use std::fmt;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use protocol::{Code, Refusal};
use rand::TryRng;
use rand::rngs::SysRng;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

pub(super) const MIN_PASSWORD_CHARS: usize = 8;

/// Crockford's base 32, which leaves out the letters that are mistaken for digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// Sixteen letters and digits: 80 random bits, so a plain hash is enough to store.
#[derive(Clone, Copy)]
pub(crate) struct ResumeCode([u8; Self::LENGTH]);

impl ResumeCode {
    pub(crate) const LENGTH: usize = 16;

    pub(crate) fn draw() -> Result<Self, Refusal> {
        Ok(Self(random()?.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()])))
    }

    /// Takes a code in any letter case and grouping.
    pub(crate) fn read(typed: &str) -> Option<Self> {
        let symbols = typed.bytes().filter(|byte| !b" -".contains(byte));
        let symbols = symbols.map(|byte| match byte.to_ascii_lowercase() {
            b'o' => b'0',
            b'i' | b'l' => b'1',
            symbol => symbol,
        });
        let symbols: [u8; Self::LENGTH] = symbols.collect::<Vec<_>>().try_into().ok()?;
        if symbols.iter().all(|symbol| ALPHABET.contains(symbol)) {
            Some(Self(symbols))
        } else {
            None
        }
    }

    pub(crate) fn hash(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }
}

impl fmt::Display for ResumeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<_> = self.0.chunks(4).map(String::from_utf8_lossy).collect();
        f.write_str(&groups.join("-"))
    }
}

/// Keeps an account signed in on one device, in place of its password: two codes' worth of bits.
#[derive(Clone, Copy)]
pub(crate) struct Token([ResumeCode; 2]);

impl Token {
    pub(crate) fn draw() -> Result<Self, Refusal> {
        Ok(Self([ResumeCode::draw()?, ResumeCode::draw()?]))
    }

    pub(crate) fn read(typed: &str) -> Option<Self> {
        let (first, second) = typed.split_once('.')?;
        Some(Self([ResumeCode::read(first)?, ResumeCode::read(second)?]))
    }

    pub(crate) fn hash(&self) -> [u8; 32] {
        Sha256::digest(self.0.map(|half| half.0).as_flattened()).into()
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0[0], self.0[1])
    }
}

/// Has no `Debug` or `Display`, so that it cannot reach a log.
#[derive(Clone, PartialEq)]
pub(crate) struct Password(String);

impl Password {
    /// Keyboards differ in how they compose an accent, so it is composed here.
    pub(crate) fn new(typed: &str) -> Self {
        Self(typed.nfc().collect())
    }

    /// For a password that is being chosen. One that was chosen earlier works whatever it is.
    pub(crate) fn check_strength(&self) -> Result<(), Refusal> {
        if self.0.chars().count() < MIN_PASSWORD_CHARS {
            return Err(Code::BadPassword
                .because(format!("A password has {MIN_PASSWORD_CHARS} characters or more.")));
        }
        if self.0.trim().is_empty() {
            return Err(Code::BadPassword.because("A password cannot be only spaces."));
        }
        Ok(())
    }

    /// Argon2id: it takes much time and memory by design, so never call it on the runtime's threads.
    pub(crate) fn hash(&self) -> Result<String, Refusal> {
        let hash = Argon2::default().hash_password(self.0.as_bytes());
        hash.map(|hash| hash.to_string()).map_err(no_randomness)
    }

    pub(crate) fn matches(&self, hash: &str) -> Result<bool, Refusal> {
        let hash = PasswordHash::new(hash).map_err(|error| {
            tracing::error!(%error, "cannot read a stored password hash");
            Code::Storage
                .because("The server could not read this account's password.")
                .advise("Ask the host to reset it.")
        })?;
        let is_it = |text: &str| Argon2::default().verify_password(text.as_bytes(), &hash).is_ok();
        // A drawn password is copied from a slip, so it is taken in any letter case and grouping.
        let as_drawn = ResumeCode::read(&self.0).map(|code| code.to_string());
        Ok(is_it(&self.0) || as_drawn.is_some_and(|drawn| drawn != self.0 && is_it(&drawn)))
    }
}

/// A password that the server has drawn, to be handed to its owner.
#[derive(Clone)]
pub(crate) struct DrawnPassword {
    pub text: String,
    pub hash: String,
}

impl DrawnPassword {
    /// As slow as [`Password::hash`].
    pub(crate) fn draw() -> Result<Self, Refusal> {
        let text = ResumeCode::draw()?.to_string();
        Ok(Self { hash: Password::new(&text).hash()?, text })
    }
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N], Refusal> {
    let mut bytes = [0; N];
    SysRng.try_fill_bytes(&mut bytes).map_err(no_randomness)?;
    Ok(bytes)
}

fn no_randomness(error: impl fmt::Display) -> Refusal {
    tracing::error!(%error, "the system gave no random numbers");
    Code::Busy.because("The server could not draw random numbers.").advise("Try again shortly.")
}
