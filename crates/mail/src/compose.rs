//! Writing mail.

use jiff::Timestamp;
use lettre::Message;
use lettre::address::Envelope;
use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, MultiPart, SinglePart};

use super::post::Post;
use super::{address, trouble};
use fieldpost_ledger::Result;
use fieldpost_ledger::digest::Hash;
use fieldpost_referee::Book;
use fieldpost_report as report;

/// Who wrote a mail, for its Auto-Submitted header (RFC 3834).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Author {
    Person,
    Program,
    ProgramAnswering,
}

pub struct Enclosed {
    name: String,
    media_type: &'static str,
    bytes: Vec<u8>,
}

/// How many bytes fit in so much of a mail. Base64 puts 57 on a line of 78.
pub fn bytes_within(room: usize) -> usize {
    room / 78 * 57
}

impl Enclosed {
    pub fn new(name: impl Into<String>, media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), media_type, bytes }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A page is nearly all ASCII, so quoted-printable adds far less to it than base64 would.
    fn body(&self) -> Result<Body> {
        let body = match str::from_utf8(&self.bytes) {
            Ok(page) if self.media_type.starts_with("text/html") => {
                Body::new_with_encoding(page.to_owned(), ContentTransferEncoding::QuotedPrintable)
            }
            _ => Body::new_with_encoding(self.bytes.clone(), ContentTransferEncoding::Base64),
        };
        body.map_err(|_| trouble("an attachment cannot be encoded"))
    }

    pub fn size_in_mail(&self) -> usize {
        self.body().map_or(0, |body| body.len())
    }

    /// As plain bytes, so that no mail program changes its line ends.
    pub fn file(name: impl Into<String>, text: String) -> Self {
        Self::bytes(name, text.into_bytes())
    }

    /// Untyped, so that no mail program shows or runs it unasked.
    pub fn bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self::new(name, "application/octet-stream", bytes)
    }
}

pub struct Mail {
    pub to: String,
    pub subject: String,
    pub body: String,
    /// What sets this mail apart from another with the same words.
    pub occasion: String,
    /// A secret that keeps anyone from working out its Message-ID.
    pub salt: Option<Hash>,
    /// The Message-ID of the mail that began its thread.
    pub thread: Option<String>,
    pub author: Author,
    pub enclosed: Vec<Enclosed>,
    /// The mails that carry the rest of a packet that is too large for one.
    pub sequels: Vec<Mail>,
}

fn message_id(hash: Hash) -> String {
    format!("<{hash:.32}@fieldpost.invalid>")
}

/// The root of a reader's thread where none is recorded. Release 0.1.0 gave its invitation this Message-ID.
pub fn default_thread(book: &Book, to: &str) -> String {
    message_id(Hash::of(format!("{}\n{}", book.charter_id, to.to_lowercase())))
}

/// Wraps a paragraph to the width of a report.
pub fn paragraph(text: &str) -> String {
    textwrap::fill(
        &report::plain(text),
        textwrap::Options::new(72)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    ) + "\n"
}

impl Mail {
    /// A mail of text alone, in a game's thread if there is a game.
    ///
    /// Gmail starts a new thread when the subject changes. So all of a game's mail has one
    /// subject, and the topic is its first line, which mail programs show beside that.
    pub fn new(book: Option<&Book>, to: &str, occasion: String, topic: &str, body: &str) -> Self {
        let post = book.map(|book| Post::of(&book.folder)).unwrap_or_default();
        let stop = if topic.ends_with('?') { "" } else { "." };
        Self {
            to: to.to_owned(),
            subject: book.map_or(format!("[Fieldpost] {topic}"), |book| {
                format!("[{}] {}", book.game, book.about.title)
            }),
            body: format!("{}\n{body}", paragraph(&format!("{topic}{stop}"))),
            occasion,
            salt: post.salt,
            thread: book.map(|book| post.thread(book, to)),
            author: Author::Program,
            enclosed: Vec::new(),
            sequels: Vec::new(),
        }
    }

    /// It follows from all that the mail says, so that only the same mail sent twice has the same one.
    pub fn message_id(&self) -> String {
        let words = [&address::key(&self.to), &self.occasion, &self.subject, &self.body];
        let files = self.enclosed.iter().map(|file| Hash::of(&file.bytes));
        let parts: Vec<Hash> =
            self.salt.into_iter().chain(words.map(Hash::of)).chain(files).collect();
        message_id(Hash::joining(parts.iter().map(|part| part.0.as_slice())))
    }

    /// It and its sequels, which share its thread, its author and its occasion.
    pub fn formatted(mut self, sender: &Mailbox, now: Timestamp) -> Result<Vec<Vec<u8>>> {
        let thread = self.thread.clone().or_else(|| Some(self.message_id()));
        let (occasion, author) = (self.occasion.clone(), self.author);
        let sequels = std::mem::take(&mut self.sequels).into_iter();
        let sequels = sequels.map(|mail| Self {
            thread: thread.clone(),
            occasion: occasion.clone(),
            author,
            ..mail
        });
        [self].into_iter().chain(sequels).map(|mail| mail.message(sender, now)).collect()
    }

    fn message(self, sender: &Mailbox, now: Timestamp) -> Result<Vec<u8>> {
        let id = self.message_id();
        let subject: String = report::plain(&self.subject).replace('\n', " ");
        let to = Mailbox::new(None, address::for_sending(&self.to)?);
        let envelope = Envelope::new(Some(sender.email.clone()), vec![to.email.clone()]);
        let mut head = Message::builder()
            .envelope(envelope.map_err(trouble)?)
            .from(sender.clone())
            .to(to)
            .subject(subject)
            .date(now.try_into().map_err(trouble)?);
        if let Some(root) = self.thread.filter(|root| *root != id) {
            head = head.in_reply_to(root.clone()).references(root);
        }
        if self.author != Author::Person {
            let header = |name, value: &str| {
                HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
            };
            head = head
                .raw_header(header(
                    "Auto-Submitted",
                    if self.author == Author::Program { "auto-generated" } else { "auto-replied" },
                ))
                .raw_header(header("X-Auto-Response-Suppress", "All"));
        }
        let (head, words) = (head.message_id(Some(id)), SinglePart::plain(self.body));
        if self.enclosed.is_empty() {
            return Ok(head.singlepart(words).map_err(trouble)?.formatted());
        }
        let mut parts = MultiPart::mixed().singlepart(words);
        for file in self.enclosed {
            let (body, kind) =
                (file.body()?, ContentType::parse(file.media_type).map_err(trouble)?);
            parts = parts.singlepart(Attachment::new(file.name).body(body, kind));
        }
        Ok(head.multipart(parts).map_err(trouble)?.formatted())
    }
}
