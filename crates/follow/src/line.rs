//! Talking to a club about one game. docs/club-routes.md has the other end.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use ureq::http::{Response, StatusCode};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, RequestBuilder};

use crate::GameAddress;
use fieldpost_ledger::attachment;
use fieldpost_ledger::disk::LARGE_FILE;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::Book;
use fieldpost_rules::{Fault, reading};

/// The most bytes in any answer but a packet.
const SHORT_ANSWER: u64 = 64 << 10;
const LONGEST_CODE: usize = 400;
/// The time for the club to say anything more, and for all of one request.
const SILENCE: Duration = Duration::from_secs(30);
const WHOLE_REQUEST: Duration = Duration::from_secs(600);
/// The waits before a request that had no answer is made again.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(2)];

/// One key's way to one game. An error whose cause is trouble is no verdict: the same may work later.
pub struct Line {
    pub address: GameAddress,
    pub(crate) key: Option<PrivateKey>,
    agent: Agent,
    token: Mutex<Option<String>>,
}

struct Answer {
    status: StatusCode,
    bytes: Vec<u8>,
}

#[derive(Deserialize)]
struct Refusal {
    errors: Vec<Complaint>,
}

/// Its advice is not read: nothing that a club says should lead anyone to sign again.
#[derive(Deserialize)]
struct Complaint {
    message: String,
}

#[derive(Deserialize)]
struct Challenge {
    challenge: String,
}

#[derive(Deserialize)]
struct Issued {
    token: String,
}

#[allow(deprecated, reason = "ring is the one provider that builds without cmake")]
fn tls() -> TlsConfig {
    static ROOTS: LazyLock<RootCerts> = LazyLock::new(|| {
        let system = rustls_native_certs::load_native_certs().certs;
        system.iter().map(|one| Certificate::from_der(one).to_owned()).into()
    });
    let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
    let config = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    config.root_certs(ROOTS.clone()).build()
}

fn is_about_a_certificate(error: &std::io::Error) -> bool {
    let inner = error.get_ref().and_then(|inner| inner.downcast_ref());
    matches!(inner, Some(tokio_rustls::rustls::Error::InvalidCertificate(_)))
}

fn authorised<B>(request: RequestBuilder<B>, bearer: Option<String>) -> RequestBuilder<B> {
    bearer.into_iter().fold(request, |request, bearer| request.header("authorization", bearer))
}

impl Answer {
    fn is_passing_trouble(&self) -> bool {
        self.status.is_server_error()
            || [StatusCode::TOO_MANY_REQUESTS, StatusCode::REQUEST_TIMEOUT].contains(&self.status)
    }

    /// The body of an answer that grants its request.
    fn granted(self, origin: &str) -> Result<Vec<u8>> {
        let (status, is_trouble) = (self.status, self.is_passing_trouble());
        let Ok(Refusal { errors }) = serde_json::from_slice(&self.bytes) else {
            let fault = Fault::new(format!("{origin} answers with the status {status}"));
            return match () {
                () if status == StatusCode::OK => Ok(self.bytes),
                () if status.is_redirection() => {
                    Err(Error::trouble(fault.help(
                        "no redirect is followed; if the club has moved, give its new address",
                    )))
                }
                () => {
                    Err(Error::trouble(fault.help("the club may be down, or at another address")))
                }
            };
        };
        let words = errors.iter().flat_map(|one| one.message.split_whitespace().chain([";"]));
        let words: String =
            words.collect::<Vec<_>>().join(" ").replace(" ;", ";").chars().take(600).collect();
        let words = fieldpost_report::plain(words.trim_end_matches(';'));
        let fault = Fault::new(format!("the club says: {words}"));
        Err(if is_trouble { Error::trouble(fault) } else { fault.into() })
    }
}

impl Line {
    /// Without a key, it asks as anyone might.
    pub fn new(address: GameAddress, key: Option<PrivateKey>) -> Self {
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !address.is_on_this_computer()))
            .user_agent(concat!("fieldpost/", env!("CARGO_PKG_VERSION")))
            .max_idle_connections(0)
            .timeout_connect(Some(SILENCE))
            .timeout_per_read(Some(SILENCE))
            .timeout_global(Some(WHOLE_REQUEST));
        if address.origin().starts_with("https:") {
            config = config.tls_config(tls());
        }
        Self { agent: config.build().into(), address, key, token: Mutex::default() }
    }

    /// Whether it was made with these.
    pub fn is_for(&self, address: &GameAddress, key: Option<&PrivateKey>) -> bool {
        self.address == *address
            && self.key.as_ref().map(PrivateKey::public) == key.map(PrivateKey::public)
    }

    /// Makes a request until it is answered, a few times at most.
    fn exchange(
        &self,
        most: u64,
        request: impl Fn() -> Result<Response<Body>, ureq::Error>,
    ) -> Result<Answer> {
        let attempt = || {
            let (head, body) = request()?.into_parts();
            let most = if head.status == StatusCode::OK { most } else { SHORT_ANSWER };
            Ok(Answer {
                status: head.status,
                bytes: body.into_with_config().limit(most).read_to_vec()?,
            })
        };
        let (mut outcome, origin) = (attempt(), self.address.origin());
        for pause in PAUSES {
            match &outcome {
                Ok(answer) if !answer.is_passing_trouble() => break,
                Err(ureq::Error::BodyExceedsLimit(_) | ureq::Error::Timeout(_)) => break,
                _ => std::thread::sleep(pause),
            }
            outcome = attempt();
        }
        outcome.map_err(|error| {
            Error::trouble(Fault::new(match error {
                ureq::Error::BodyExceedsLimit(_) => {
                    format!("{origin} sends more than any answer can hold")
                }
                ureq::Error::Io(error) if is_about_a_certificate(&error) => {
                    format!("{origin} has no certificate that this computer trusts")
                }
                ureq::Error::Io(error) => format!("there is no answer from {origin}: {error}"),
                error => format!("there is no answer from {origin}: {error}"),
            }))
        })
    }

    fn ask<T: DeserializeOwned>(&self, name: &str, request: &serde_json::Value) -> Result<T> {
        let (origin, body) = (self.address.origin(), request.to_string());
        let post = || {
            self.agent
                .post(format!("{origin}/api/{name}"))
                .content_type("application/json")
                .send(&body)
        };
        let bytes = self.exchange(SHORT_ANSWER, post)?.granted(origin)?;
        serde_json::from_slice(&bytes).map_err(|_| self.not_a_club())
    }

    fn not_a_club(&self) -> Error {
        Error::trouble(Fault::new(format!(
            "{} does not answer as a club does",
            self.address.origin()
        )))
    }

    /// A challenge or a token must stay one word, in a signed text or a header.
    fn code(&self, text: String) -> Result<String> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-+/=".contains(c);
        let is_code = (1..=LONGEST_CODE).contains(&text.len()) && text.chars().all(is_plain);
        is_code.then_some(text).ok_or_else(|| self.not_a_club())
    }

    /// The answer names the origin that was called, so that whoever gets it can use it at no other club.
    fn sign_in(&self, key: &PrivateKey) -> Result<String> {
        let Challenge { challenge } = self.ask("challenge", &json!({}))?;
        let (club, challenge) = (json!(self.address.origin()), self.code(challenge)?);
        let text = format!("club = {club}\nchallenge = \"{challenge}\"\n");
        let file = Signed::new(&text, key, Namespace::SignIn)?.file();
        let Issued { token } = self.ask("sign-in", &json!({ "file": file }))?;
        self.code(token)
    }

    /// Makes a request as the key's holder, if there is a key. `request` is given the header that says so.
    fn signed_in(
        &self,
        most: u64,
        request: impl Fn(Option<String>) -> Result<Response<Body>, ureq::Error>,
    ) -> Result<Answer> {
        let make = |token: Option<&String>| {
            self.exchange(most, || request(token.map(|token| format!("Bearer {token}"))))
        };
        let mut token = self.token.lock().unwrap_or_else(PoisonError::into_inner);
        // A token lapses after some hours, and when the club is restarted.
        let kept = token.as_ref().map(|token| make(Some(token))).transpose()?;
        match kept.filter(|answer| answer.status != StatusCode::UNAUTHORIZED) {
            Some(answer) => Ok(answer),
            None => {
                *token = self.key.as_ref().map(|key| self.sign_in(key)).transpose()?;
                make(token.as_ref())
            }
        }
    }

    /// The packet from a turn file on, not yet checked in any way.
    pub(crate) fn packet(&self, since: u64) -> Result<Packet> {
        let answer = self.signed_in(LARGE_FILE, |bearer| {
            let request = self.agent.get(format!("{}/packet?since={since}", self.address));
            authorised(request, bearer).call()
        })?;
        let text = reading::decode(&answer.granted(self.address.origin())?).ok();
        Ok(Packet::read(
            &text.filter(|text| Packet::looks_like(text)).ok_or_else(|| self.not_a_club())?,
        )?)
    }

    /// Has the club keep the files that a signed file names.
    fn attach(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        let files: Vec<_> = files
            .iter()
            .map(|(name, contents)| json!({ "name": name, "bytes": attachment::to_text(contents) }))
            .collect();
        let (origin, body) = (
            self.address.origin(),
            json!({ "game": self.address.game(), "text": "", "attach": files }).to_string(),
        );
        let answer = self.signed_in(SHORT_ANSWER, |bearer| {
            let request = self.agent.post(format!("{origin}/api/attach"));
            authorised(request, bearer).send(&body)
        })?;
        answer.granted(origin).map(drop)
    }

    /// Posts a signed file, and the same bytes again if the answer is lost. That it succeeds is only
    /// the club's word: [`recorded_in`](crate::recorded_in) says whether the file was accepted.
    pub fn post(&self, copy: &Book, file: &str) -> Result<()> {
        self.attach(&copy.attachments_of(file)?)?;
        let post = || self.agent.post(format!("{}/files", self.address)).send(file);
        self.exchange(SHORT_ANSWER, post)?.granted(self.address.origin()).map(drop)
    }
}
