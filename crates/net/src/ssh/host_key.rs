//! The key by which clients know this server again.

use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, ensure};
use rand::TryRng;
use rand::rngs::SysRng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use tempfile::NamedTempFile;

const FILE: &str = "ssh_host_key";
const MAX_FILE_BYTES: u64 = 64 << 10;
const OWNER_ALONE: u32 = 0o600;

/// A key that cannot be read is never replaced, since every client would then raise an alarm.
pub fn read_or_make(data_dir: &Path) -> anyhow::Result<PrivateKey> {
    let path = data_dir.join(FILE);
    match File::open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => make(data_dir)
            .with_context(|| format!("cannot make the SSH host key {}", path.display())),
        opened => {
            opened.map_err(Into::into).and_then(|file| read(file, &path)).with_context(|| {
                format!(
                    "cannot use the SSH host key {} (restore it, or remove it for a new one)",
                    path.display()
                )
            })
        }
    }
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

fn read(file: File, path: &Path) -> anyhow::Result<PrivateKey> {
    // A copy from a backup may have lost its mode.
    if file.metadata()?.permissions().mode() & 0o077 != 0 {
        fs::set_permissions(path, Permissions::from_mode(OWNER_ALONE))?;
    }
    let mut text = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut text)?;
    let key = PrivateKey::from_openssh(text.trim_ascii())
        .context("it is no private key in OpenSSH's format")?;
    ensure!(!key.is_encrypted(), "it has a passphrase");
    Ok(key)
}

/// The name appears only when the file is whole and synced.
fn make(data_dir: &Path) -> anyhow::Result<PrivateKey> {
    let mut seed = [0; 32];
    SysRng.try_fill_bytes(&mut seed)?;
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&seed));
    // A temporary file is its owner's alone from the start.
    let mut file = NamedTempFile::new_in(data_dir)?;
    file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(data_dir.join(FILE))?;
    File::open(data_dir)?.sync_all()?;
    Ok(key)
}
