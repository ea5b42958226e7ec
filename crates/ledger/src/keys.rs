//! Ed25519 keys in OpenSSH's formats.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use chacha20::ChaCha20Rng;
use chacha20::rand_core::SeedableRng;
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use ssh_key::private::Ed25519Keypair;
use ssh_key::public::{Ed25519PublicKey, KeyData};
use ssh_key::{HashAlg, LineEnding, SshSig};
use zeroize::Zeroizing;

use super::dice::fresh_bytes;
use super::digest::{Digest, Hash, Signature};
use super::disk::{self, Access, SMALL_FILE};
use super::error::Cause;
use super::{Error, Result};
use fieldpost_rules::Fault;
use fieldpost_rules::id::stored_as_text;

/// What a signature is for, so that one kind cannot pass as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Orders,
    Turn,
    /// An answer to a club's challenge.
    SignIn,
}

impl Namespace {
    pub fn name(self) -> &'static str {
        match self {
            Self::Orders => "fieldpost-orders",
            Self::Turn => "fieldpost-turn",
            Self::SignIn => "fieldpost-sign-in",
        }
    }

    fn signed_data(self, digest: Digest) -> Vec<u8> {
        // This fails only for an empty namespace or a digest of another size.
        SshSig::signed_data_for_prehash(self.name(), HashAlg::Sha512, &digest.0).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

impl PublicKey {
    pub fn from_data(data: &KeyData) -> Result<Self, String> {
        let key = data.ed25519().ok_or_else(|| {
            format!("this is an {} key; Fieldpost takes only Ed25519 keys", data.algorithm())
        })?;
        Ok(Self(key.0))
    }

    pub fn data(self) -> KeyData {
        Ed25519PublicKey(self.0).into()
    }

    /// As `ssh-keygen -l` prints it.
    pub fn fingerprint(self) -> String {
        self.data().fingerprint(HashAlg::Sha256).to_string()
    }

    pub fn verifies(self, namespace: Namespace, digest: Digest, signature: Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        VerifyingKey::from_bytes(&self.0)
            .is_ok_and(|key| key.verify_strict(&namespace.signed_data(digest), &signature).is_ok())
    }

    /// The public half of a private key's text, which no passphrase hides.
    pub fn of_private(text: &str) -> Result<Self, Fault> {
        let key = ssh_key::PrivateKey::from_openssh(text.trim())
            .map_err(|_| Fault::new("this is not a whole private key in OpenSSH's format"))?;
        Self::from_data(key.public_key().key_data()).map_err(Fault::new)
    }

    /// The public half of the private key in a file.
    pub fn of_private_file(private: &Path) -> Result<Self> {
        Ok(Self::of_private(&Zeroizing::new(disk::read_text(private, SMALL_FILE)?))?)
    }

    /// Reads a `.pub` file, or takes the key's own text.
    pub fn load(path_or_text: &str) -> Result<Self> {
        let inline = path_or_text.trim_start().starts_with("ssh-") && path_or_text.contains(' ');
        let text = if inline {
            path_or_text.to_owned()
        } else {
            disk::read_text(Path::new(path_or_text), SMALL_FILE)?
        };
        let help = if text.contains("PRIVATE KEY") {
            "this is a private key, which its owner must keep; give the file that ends in .pub"
        } else {
            "`fieldpost keygen` makes a key"
        };
        let name = if inline { "the key" } else { path_or_text };
        Ok(text.parse().map_err(|why| Fault::new(format!("{name}: {why}")).help(help))?)
    }
}

impl FromStr for PublicKey {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let key = ssh_key::PublicKey::from_openssh(text.trim());
        Self::from_data(key.map_err(|_| "this is not an OpenSSH public key")?.key_data())
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ssh_key::PublicKey::from(self.data()).to_openssh().map_err(|_| fmt::Error)?)
    }
}

stored_as_text!(PublicKey, "PublicKey", "^ssh-ed25519 ");

/// Asked for a passphrase only if the key has one. None means that there is no way to ask.
pub type Passphrase<'a> = &'a dyn Fn() -> Option<Zeroizing<String>>;

/// The passphrase in `FIELDPOST_PASSPHRASE`, for when nobody is there to ask.
pub fn passphrase_from_environment() -> Option<Zeroizing<String>> {
    std::env::var("FIELDPOST_PASSPHRASE").ok().map(Zeroizing::new)
}

/// It is wiped from memory when dropped.
#[derive(Clone)]
pub struct PrivateKey(SigningKey);

impl PrivateKey {
    pub fn generate() -> Result<Self> {
        Ok(Self::from_bytes(fresh_bytes()?))
    }

    pub fn from_bytes(bytes: Hash) -> Self {
        Self(SigningKey::from_bytes(&bytes.0))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key().to_bytes())
    }

    pub fn sign(&self, namespace: Namespace, digest: Digest) -> Signature {
        Signature(self.0.sign(&namespace.signed_data(digest)).to_bytes())
    }

    /// A witness's link: the one that its file numbered `seq` commits to in this game.
    /// It follows from the key, so a witness has no other secret to keep.
    pub fn witness_link(&self, charter: Hash, seq: u64) -> Hash {
        let secret = Zeroizing::new(self.0.to_bytes());
        Hash::joining([b"fieldpost/witness".as_slice(), &*secret, &charter.0, &seq.to_be_bytes()])
    }

    pub fn load(path: &Path, passphrase: Passphrase<'_>) -> Result<Self> {
        let text = Zeroizing::new(disk::read_text(path, SMALL_FILE)?);
        let wrong = |why: &str, help: &str| {
            Error::from(Fault::new(format!("{}: {why}", path.display())).help(help))
        };
        if text.starts_with("ssh-") {
            return Err(wrong(
                "this is a public key",
                "give the private key: the file without .pub",
            ));
        }
        let mut key = ssh_key::PrivateKey::from_openssh(text.trim()).map_err(|_| {
            wrong(
                "this is not an Ed25519 private key in OpenSSH's format",
                "`fieldpost keygen` makes one",
            )
        })?;
        PublicKey::from_data(key.public_key().key_data())
            .map_err(|why| wrong(&why, "`fieldpost keygen` makes one"))?;
        if key.is_encrypted() {
            let passphrase = passphrase().ok_or_else(|| {
                wrong(
                    "this key needs its passphrase",
                    "run in a terminal, or set FIELDPOST_PASSPHRASE",
                )
                .because(Cause::Locked)
            })?;
            key = key.decrypt(passphrase.as_bytes()).map_err(|_| {
                wrong("the passphrase is wrong", "try again").because(Cause::Locked)
            })?;
        }
        let pair = key
            .key_data()
            .ed25519()
            .ok_or_else(|| wrong("the key is damaged", "restore it from a backup"))?;
        Ok(Self((&pair.private).into()))
    }

    pub fn to_openssh(&self, passphrase: Option<&str>) -> Result<Zeroizing<String>> {
        let mut random = ChaCha20Rng::from_seed(fresh_bytes()?.0);
        let plain = ssh_key::PrivateKey::from(Ed25519Keypair::from(&self.0));
        let key = match passphrase {
            Some(passphrase) => plain.encrypt(&mut random, passphrase),
            None => Ok(plain),
        };
        key.and_then(|key| key.to_openssh(LineEnding::LF))
            .map_err(|error| Error::trouble(Fault::new(format!("cannot encode the key: {error}"))))
    }

    /// Writes the key and its `.pub` file. It never overwrites a key.
    pub fn save(&self, path: &Path, passphrase: Option<&str>) -> Result<PathBuf> {
        let public = path.with_added_extension("pub");
        if let Some(taken) = [path, &public].into_iter().find(|path| path.exists()) {
            let fault = Fault::new(format!("{} already exists", taken.display()));
            return Err(fault.help("a key is never overwritten; choose another name").into());
        }
        disk::create(path, self.to_openssh(passphrase)?.as_bytes(), Access::Owner)?;
        disk::create(&public, format!("{}\n", self.public()), Access::Anyone)?;
        Ok(public)
    }
}
