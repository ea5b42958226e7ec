//! The mail page. It writes `mail.toml`, and a password goes only to the servers and the keyring.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use zeroize::Zeroizing;

use super::Desk;
use super::api::Nothing;
use super::postman::Report;
use super::telling::{Told, in_a_line};
use fieldpost_ledger::disk::{self, Access, SMALL_FILE};
use fieldpost_ledger::letter::check_address;
use fieldpost_ledger::{Error, Result};
use fieldpost_mail::carrier::Carrier;
use fieldpost_mail::secret::{KEYRING_FORGETS, Typed};
use fieldpost_mail::settings::{self, Security, Server, Settings};
use fieldpost_mail::spool::Spool;
use fieldpost_mail::{mailbox, sending};
use fieldpost_referee::Book;
use fieldpost_rules::{Fault, writing};

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Account {
    address: String,
    user: String,
    sending: Endpoint,
    reading: Endpoint,
    secret: Source,
    /// A file of certificates to trust besides the system's.
    certificates: Option<PathBuf>,
    text_only: bool,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Endpoint {
    host: String,
    /// Absent for the usual one.
    port: Option<u16>,
    starttls: bool,
}

/// Where the password comes from.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "from", rename_all = "kebab-case")]
enum Source {
    Keyring,
    Command { command: String },
    Environment { variable: String },
}

#[derive(Serialize, JsonSchema)]
pub struct MailPage {
    /// Absent if there are no settings, or none that the page can show.
    account: Option<Account>,
    report: Report,
    /// The file of settings, if the desk has one.
    file: Option<PathBuf>,
    /// Whether this system's keyring is emptied when the computer restarts.
    keyring_forgets: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Setting {
    account: Account,
    /// For the keyring. Absent to use the one that it has.
    password: Option<String>,
}

/// What came of trying an account. It is saved only if nothing went wrong.
#[derive(Serialize, JsonSchema)]
pub struct Trial {
    sending_fault: Option<String>,
    reading_fault: Option<String>,
}

impl Account {
    fn of(settings: &Settings) -> Option<Self> {
        let (smtp, imap) = settings.smtp.as_ref().zip(settings.imap.as_ref())?;
        let endpoint = |server: &Server| Endpoint {
            host: server.host.clone(),
            port: server.port,
            starttls: server.security == Security::Starttls,
        };
        let secret = match (&imap.secret_command, &imap.secret_env) {
            (Some(words), _) => {
                Source::Command { command: shlex::try_join(words.iter().map(String::as_str)).ok()? }
            }
            (_, Some(variable)) => Source::Environment { variable: variable.clone() },
            _ => Source::Keyring,
        };
        Some(Self {
            address: settings.address()?,
            user: imap.user.clone()?,
            sending: endpoint(smtp),
            reading: endpoint(imap),
            secret,
            certificates: imap.ca_file.clone(),
            text_only: settings.text_only,
        })
    }

    /// Sets its keys in a file of settings, and leaves the others as they are.
    fn write_into(&self, file: &mut Table) -> Result<(), Fault> {
        check_address(&self.address)?;
        let secret: (&str, Value) = match &self.secret {
            Source::Keyring => ("secret_keyring", true.into()),
            Source::Environment { variable } => ("secret_env", variable.as_str().into()),
            Source::Command { command } => {
                let words = shlex::split(command)
                    .ok_or_else(|| Fault::new("the command has a quote that is not closed"))?;
                ("secret_command", words.into())
            }
        };
        file.retain(|key, _| !["outbox", "maildir"].contains(&key));
        file.insert("from".to_owned(), self.address.as_str().into());
        file.insert("text_only".to_owned(), self.text_only.into());
        for (name, endpoint) in [("smtp", &self.sending), ("imap", &self.reading)] {
            let mut server = file.get(name).and_then(Value::as_table).cloned().unwrap_or_default();
            server.retain(|key, _| {
                !key.starts_with("secret_") && !["port", "ca_file"].contains(&key)
            });
            let keys = [
                Some(("host", endpoint.host.as_str().into())),
                endpoint.port.map(|port| ("port", i64::from(port).into())),
                Some(("security", if endpoint.starttls { "starttls" } else { "tls" }.into())),
                Some(("user", self.user.as_str().into())),
                Some(secret.clone()),
                self.certificates
                    .as_ref()
                    .map(|path| ("ca_file", path.to_string_lossy().as_ref().into())),
            ];
            server.extend(keys.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)));
            file.insert(name.to_owned(), server.into());
        }
        Ok(())
    }
}

/// What sends a game's mail.
pub fn carrier_for(book: &Book) -> Result<Carrier> {
    Carrier::new(&Settings::find(book.folder.root())?.ok_or_else(Settings::missing)?)
}

fn servers(settings: &Settings) -> impl Iterator<Item = &Server> {
    settings.smtp.iter().chain(&settings.imap)
}

/// Takes out of the keyring the passwords that only the old settings use.
fn forget_unused(old: &Settings, new: &Settings) -> Result<()> {
    let same = |one: &Server, other: &Server| {
        other.secret_keyring && (&one.host, &one.user) == (&other.host, &other.user)
    };
    let mut unused = servers(old)
        .filter(|one| one.secret_keyring && !servers(new).any(|other| same(one, other)));
    unused.try_for_each(Server::forget_secret)
}

impl Desk {
    fn settings_path(&self) -> Result<PathBuf, Fault> {
        match std::env::var_os("FIELDPOST_MAIL").map(PathBuf::from) {
            Some(path) => Err(Fault::new(format!(
                "this desk was started with the mail settings in {}",
                path.display()
            ))
            .help("change them there")),
            None => Ok(self.home.join(settings::FILE)),
        }
    }

    pub(super) fn mail_page(&self, _: Nothing) -> Result<MailPage> {
        Ok(MailPage {
            account: Settings::find(&self.home).ok().flatten().as_ref().and_then(Account::of),
            report: self.postman.report(),
            file: self.settings_path().ok().filter(|path| path.is_file()),
            keyring_forgets: KEYRING_FORGETS,
        })
    }

    /// Mails the user a test and opens their mailbox, and keeps the settings if both work.
    pub(super) fn set_up_mail(&self, Setting { account, password }: Setting) -> Result<Trial> {
        let typed =
            password.map(Zeroizing::new).filter(|_| matches!(account.secret, Source::Keyring));
        let path = self.settings_path()?;
        let old = Settings::read(&path).ok();
        let kept = old.as_ref().and_then(|_| disk::read_text(&path, SMALL_FILE).ok()?.parse().ok());
        let mut file: Table = kept.unwrap_or_default();
        account.write_into(&mut file)?;
        let text = writing::document(&file)?;
        let mut settings = Settings::parse(&text, &path)?;
        let mut secrets = Vec::new();
        for server in settings.smtp.iter_mut().chain(&mut settings.imap) {
            server.typed = typed.clone().map(Typed);
            let secret = server.secret()?;
            if server.secret_command.iter().flatten().any(|word| *word == *secret) {
                let fault = Fault::new(
                    "that command holds the password itself, which would then be in a file",
                );
                return Err(fault
                    .help("use the keyring, or a command that gets it from a password manager")
                    .into());
            }
            server.typed = Some(Typed(secret.clone()));
            secrets.extend(Some(secret).filter(|secret| !secret.is_empty()));
        }
        // A server may quote what it was sent.
        let tell = |error: Error| {
            secrets.iter().fold(in_a_line(&error), |line, secret| {
                line.replace(secret.as_str(), "(the password)")
            })
        };
        let mut folders =
            mailbox::open(&settings, Spool::of(&self.home).folder())?.try_folders().into_iter();
        let trial = Trial {
            reading_fault: folders.find_map(Result::err).map(tell),
            sending_fault: sending::send_test(&account.address, &Carrier::new(&settings)?)
                .err()
                .map(tell),
        };
        if trial.sending_fault.is_some() || trial.reading_fault.is_some() {
            return Ok(trial);
        }
        if let Some(typed) = &typed {
            servers(&settings).try_for_each(|server| server.keep_secret(typed))?;
        }
        disk::write(&path, text, Access::Owner)?;
        self.postman.start_afresh(Report::Starting);
        old.map_or(Ok(()), |old| forget_unused(&old, &settings)).map(|()| trial)
    }

    pub(super) fn turn_mail_off(&self, _: Nothing) -> Result<Told> {
        let path = self.settings_path()?;
        let old = Settings::read(&path).unwrap_or_default();
        disk::shift(&path, &path.with_added_extension("off"))?;
        self.postman.start_afresh(Report::Off);
        forget_unused(&old, &Settings::default())?;
        Ok(Told::saying("Mail is off. The desk will give you files to send."))
    }

    pub(super) fn try_mail_again(&self, _: Nothing) -> Result<Nothing> {
        self.postman.start_afresh(Report::Starting);
        Ok(Nothing {})
    }
}
