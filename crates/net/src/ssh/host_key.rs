//! The key by which clients know this server again.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use rand::TryRng;
use rand::rngs::SysRng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

const FILE: &str = "ssh_host_key";
const MAX_FILE_BYTES: u64 = 64 << 10;

/// A key that cannot be read is never replaced, since every client would then raise an alarm.
pub fn read_or_make(data_dir: &Path) -> anyhow::Result<PrivateKey> {
    let path = data_dir.join(FILE);
    // A link counts as a key, even while what it points at is missing.
    if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return make(data_dir)
            .with_context(|| format!("cannot make the SSH host key {}", path.display()));
    }
    read(&path).with_context(|| {
        format!(
            "cannot use the SSH host key {} (restore it, or remove it for a new one)",
            path.display()
        )
    })
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn read(path: &Path) -> anyhow::Result<PrivateKey> {
    // A copy from a backup may have lost its mode.
    system::make_private(path)?;
    let mut text = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut text)?;
    let key = PrivateKey::from_openssh(text.trim_ascii())
        .context("it is no private key in OpenSSH's format")?;
    ensure!(!key.is_encrypted(), "it has a passphrase");
    Ok(key)
}

fn make(data_dir: &Path) -> anyhow::Result<PrivateKey> {
    let mut seed = [0; 32];
    SysRng.try_fill_bytes(&mut seed)?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    system::write_private(data_dir, FILE, key.to_openssh(LineEnding::LF)?.as_bytes())?;
    Ok(key)
}
