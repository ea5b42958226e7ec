//! The mail that brings a turn file. It stays small however long the game has run.

use lettre::message::Body;

use super::carrier::Carrier;
use super::compose::{Enclosed, Mail, bytes_within, paragraph};
use super::due::Due;
use super::{attached, packing};
use fieldpost_engine::Engine;
use fieldpost_ledger::{Party, Result};
use fieldpost_referee::chronicle::Chronicle;
use fieldpost_referee::{Book, Extent, notices};
use fieldpost_report::{html, png, text};

/// The most bytes in the mail of a turn, apart from players' attachments.
pub const LARGEST: usize = 500_000;
/// The same for a whole game that is sent again. It leaves a mail service room below [`LARGEST_MAIL`].
///
/// [`LARGEST_MAIL`]: super::parts::LARGEST_MAIL
pub const LARGEST_RESENT: usize = 8_000_000;
/// For the headers, the closing advice, and what mail servers add.
const OVERHEAD: usize = 15_000;
/// A report tells at most this many turn files, in so many bytes and lines.
const MOST_TOLD: u64 = 24;
const LONGEST_REPORT: usize = 60_000;
const MOST_LINES: usize = 2_000;

/// What a mail tells of, and how large it may be.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The first turn file that its reader lacks.
    pub since: u64,
    pub largest: usize,
}

/// The news from turn file `from` on, or as much of the end of it as makes a short report.
pub(crate) fn news<'a>(
    book: &Book,
    engine: &'a dyn Engine,
    reader: Option<Party>,
    from: u64,
) -> Result<(Chronicle<'a>, String)> {
    let last = book.number();
    let first = from.max(last.saturating_sub(MOST_TOLD - 1)).min(last);
    // The turn file before says under which heading the news begins, and where its arrows do.
    let mut chronicle = book.chronicle(engine, reader, Extent::Since(first.saturating_sub(1)))?;
    chronicle.news_from = first;
    if reader.and_then(|reader| book.record().seat(reader)).is_some_and(|seat| !seat.joined) {
        chronicle.notices = notices::terms(book);
    }
    let mut report = text::render(&chronicle)?;
    while report.len() > LONGEST_REPORT && chronicle.news_from < last {
        chronicle.news_from += (last - chronicle.news_from).div_ceil(2);
        chronicle.chapters = chronicle.recent().to_vec();
        report = text::render(&chronicle)?;
    }
    let mut shown = clipped(&report);
    if chronicle.news_from > from || shown.len() < report.len() {
        shown += "\n";
        shown += &paragraph(&format!(
            "This mail leaves some of the news out. `fieldpost -C FOLDER report --since {from}` tells it all."
        ));
    }
    Ok((chronicle, shown))
}

fn clipped(report: &str) -> String {
    let mut room = LONGEST_REPORT;
    let fits = |line: &&str| room.checked_sub(line.len()).map(|left| room = left).is_some();
    report.split_inclusive('\n').take(MOST_LINES).take_while(fits).collect()
}

/// The map and the page, or as much of them as fits.
fn pictures(chronicle: &Chronicle<'_>, mut room: usize) -> Result<Vec<Enclosed>> {
    let page = html::render_packed(chronicle)?.into_bytes();
    let page = Some(Enclosed::new("report.html", "text/html; charset=utf-8", page));
    let page =
        page.filter(|page| room.checked_sub(page.size_in_mail()).map(|left| room = left).is_some());
    let map = chronicle.engine.has_map().then(|| png::render_within(chronicle, bytes_within(room)));
    let map = map.transpose()?.flatten().map(|bytes| Enclosed::new("map.png", "image/png", bytes));
    Ok(map.into_iter().chain(page).collect())
}

impl Mail {
    /// The answer to a file that was accepted before, as turn file `number`: its result again.
    /// Once there are later turn files it is marked as old, and asks for nothing.
    pub fn repeating(
        book: &Book,
        seat: Party,
        to: &str,
        number: u64,
        carrier: &Carrier,
    ) -> Result<Self> {
        if number == book.number() {
            return Self::of_turn(
                book,
                Some(seat),
                to,
                Scope { since: number, largest: LARGEST },
                carrier,
            );
        }
        let (engine, topic) =
            (book.at(number)?.engine()?, format!("An old report: turn file {number}"));
        let chronicle = book.chronicle_at(&*engine, Some(seat), (number, Extent::Since(number)))?;
        let note = paragraph(&format!(
            "Your file was already accepted, as turn file {number}, and nothing has changed. The report below is old. \
             The game is now at turn file {}: {}. To get all of it again, reply with the word resend.",
            book.number(),
            notices::headline(book)?
        ));
        let body = format!("{note}\n{}", clipped(&text::render(&chronicle)?));
        Ok(Self::new(Some(book), to, seat.to_string(), &topic, &body))
    }

    /// The latest turn file for one reader, with the news that they lack. None is an observer.
    pub fn of_turn(
        book: &Book,
        reader: Option<Party>,
        to: &str,
        Scope { since, largest }: Scope,
        carrier: &Carrier,
    ) -> Result<Self> {
        let (engine, record) = (book.engine()?, book.record());
        let acted = reader.and_then(|reader| record.seat(reader)?.acted);
        let (chronicle, report) = news(book, &*engine, reader, acted.unwrap_or(since).min(since))?;
        let due = reader.filter(|reader| record.awaited().contains(reader));
        // `receive` writes a link file, and a second one would only be in its way.
        let template = due.filter(|party| Due::of(book, *party) != Due::Link);
        let template = template.map(|party| book.template(party, None)).transpose()?;
        let template = template.map(|text| Enclosed::file("orders.toml", text));
        let words = Body::new(report.clone()).len()
            + template.iter().map(Enclosed::size_in_mail).sum::<usize>();
        let room = largest.saturating_sub(OVERHEAD + words);
        let mut packet = match reader {
            Some(reader) if since > 0 => book.packet_due(reader)?,
            _ => book.packet(reader, since)?,
        };
        packet.keep_attachments_within(attached::ROOM_IN_A_PACKET);
        let mut parts = packing::pack(&packet, room)?.into_iter();
        let (count, first) = (parts.len(), parts.next());

        let has_moved = chronicle.news().any(|one| one.number >= since && one.dice.is_some());
        let is_drawn = record.k > 0 && (has_moved || due.is_some() && record.hold.is_none());
        let room = room.saturating_sub(first.iter().map(Enclosed::size_in_mail).sum());
        let pictures = (is_drawn && !carrier.text_only).then(|| pictures(&chronicle, room));
        let advice = advice(reader.is_some(), due.map(|party| Due::of(book, party)));
        let mut advice = advice.replace("packet.toml", first.as_ref().map_or("", Enclosed::name));
        if count > 1 {
            advice +=
                &format!(" This packet comes in {count} mails. Receive them all, in any order.");
        }

        let topic = format!("Turn file {}: {}", book.number(), notices::headline(book)?);
        let seat = reader.map_or(String::new(), |seat| seat.to_string());
        let mail = |topic: &str, body: &str, enclosed| Self {
            enclosed,
            ..Self::new(Some(book), to, format!("{} {seat}", book.latest.id), topic, body)
        };
        let sequel = |(number, part): (usize, Enclosed)| {
            let topic =
                format!("Part {number} of {count} of the packet for turn file {}", book.number());
            mail(
                &topic,
                &paragraph("Receive it as you do the other parts, in any order."),
                vec![part],
            )
        };
        let enclosed = pictures.transpose()?.into_iter().flatten().chain(first).chain(template);
        let mut enclosed: Vec<Enclosed> = enclosed.collect();
        advice
            .extend(attached::enclose(book, since, &mut enclosed)?.map(|line| format!(" {line}")));
        let body = format!("{report}\n-- \n{}", paragraph(&advice));
        Ok(Self {
            sequels: (2..).zip(parts).map(sequel).collect(),
            ..mail(&topic, &body, enclosed)
        })
    }
}

fn advice(seated: bool, due: Option<Due>) -> &'static str {
    match (seated, due) {
        (_, Some(Due::Join)) => {
            "Drop this mail or its packet on `fieldpost desk`, or run `fieldpost -C FOLDER receive packet.toml`. \
             To join, sign orders.toml as it is with `fieldpost -C FOLDER sign orders.toml --key KEY`, and attach it to a reply."
        }
        (_, Some(Due::Link)) => {
            "Drop this mail or its packet on `fieldpost desk`, or run `fieldpost -C FOLDER receive packet.toml --key KEY`. \
             That writes and signs link.toml in FOLDER. Attach link.toml to a reply."
        }
        (_, Some(Due::Orders)) => {
            "Drop this mail or its packet on `fieldpost desk`, or run `fieldpost -C FOLDER receive packet.toml`. \
             Then fill in orders.toml, sign it with `fieldpost -C FOLDER sign orders.toml --key KEY`, and attach it to a reply."
        }
        (true, None) => {
            "To check this and keep your copy whole, run `fieldpost -C FOLDER receive packet.toml`. The packet is for you alone."
        }
        (false, None) => {
            "To check every roll and ruling yourself, run `fieldpost -C FOLDER receive packet.toml` on each packet."
        }
    }
}
