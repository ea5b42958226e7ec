//! The decks, dice, charts and tracks of one table, checked and ready for play.

use fieldpost_rules::fault::require;
use fieldpost_rules::words::{check_line, spoken};
use fieldpost_rules::{Components, Fault, Flaw, Name, Side};

use super::cards::{self, Card, Deck, DeckId, Face, MOST_CARDS};
use super::charts::Chart;
use super::table_file::{DieEntry, FILE, TableFile, TrackEntry};
use super::{TRACKS, lookup};

pub const LONGEST_NAME: usize = 100;
/// Of decks, and of each other kind of thing.
const MOST_OF_A_KIND: usize = 500;
const MOST_FACES: usize = 1_000;
const SAMPLE: &str = include_str!("../../sample.toml");

pub struct Equipment {
    pub decks: Vec<Deck>,
    pub dice: Vec<NamedDie>,
    pub charts: Vec<Chart>,
    pub markers: Vec<Marker>,
}

pub struct NamedDie {
    /// In lower case.
    pub id: String,
    pub faces: Vec<String>,
}

/// A track, or one seat's part of it.
pub struct Marker {
    pub id: String,
    pub name: String,
    pub start: i32,
    pub least: i32,
    pub most: i32,
    /// The seat that it belongs to, and the id of the whole track.
    pub owner: Option<(Side, String)>,
}

impl NamedDie {
    fn read(entry: &DieEntry) -> Result<Self, Fault> {
        let id = entry.id.as_str().trim().to_lowercase();
        if id.chars().count() < 2 || !id.chars().all(char::is_alphabetic) {
            return Err(Fault::new("its id must be one word of two or more letters"));
        }
        if !(2..=MOST_FACES).contains(&entry.faces.len()) {
            return Err(Fault::new(format!("it must have from 2 to {MOST_FACES} faces")));
        }
        let face = |face: &Name| {
            check_line("a face", face.as_str(), LONGEST_NAME)
                .map(|()| face.as_str().trim().to_owned())
        };
        Ok(Self { id, faces: entry.faces.iter().map(face).collect::<Result<_, _>>()? })
    }
}

impl Marker {
    pub fn check_level(&self, level: i32) -> Result<(), Fault> {
        require!(
            (self.least..=self.most).contains(&level),
            TRACKS,
            "the track {} has no {level}",
            self.name
        );
        Ok(())
    }

    fn read(entry: &TrackEntry, sides: &[Side]) -> Result<Vec<Self>, Fault> {
        let (least, most) = (entry.least.unwrap_or(i32::MIN), entry.most.unwrap_or(i32::MAX));
        if !(least..=most).contains(&entry.start) {
            return Err(Fault::new("its `start` must lie between `least` and `most`"));
        }
        let id = entry.id.as_str().trim();
        let name = entry.name.clone().unwrap_or_else(|| spoken(id));
        let marker = |side: Option<Side>| Self {
            id: side.map_or(id.to_owned(), |side| format!("{id}-{side}")),
            name: side.map_or(name.clone(), |side| format!("{name} of {side}")),
            start: entry.start,
            least,
            most,
            owner: side.map(|side| (side, id.to_owned())),
        };
        Ok(match entry.each_seat {
            true => sides.iter().copied().map(Some).map(marker).collect(),
            false => vec![marker(None)],
        })
    }
}

fn usual_tracks() -> Vec<TrackEntry> {
    let track = |id: &str, start, each_seat| TrackEntry {
        id: Name::of(id),
        name: None,
        start,
        least: None,
        most: None,
        each_seat,
    };
    vec![track("turn", 1, false), track("score", 0, true)]
}

/// Gathers the flaws of the file as its entries are read.
struct Reader<'a> {
    components: &'a Components,
    flaws: Vec<Flaw>,
}

impl Reader<'_> {
    fn note(&mut self, near: &str, fault: &Fault) {
        self.flaws.push(self.components.flaw(FILE, near, fault.with_help()));
    }

    /// `names` gives an entry's id and any name.
    fn each<E, T>(
        &mut self,
        (what, entries): (&str, &[E]),
        names: impl Fn(&E) -> (&Name, Option<&String>),
        read: impl Fn(&E) -> Result<T, Fault>,
    ) -> Vec<T> {
        if entries.len() > MOST_OF_A_KIND {
            self.note(
                what,
                &Fault::new(format!("there may be at most {MOST_OF_A_KIND} [[{what}]] blocks")),
            );
            return Vec::new();
        }
        let mut sound = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let (id, name) = names(entry);
            let is_taken = entries
                .iter()
                .take(index)
                .any(|other| lookup::same(names(other).0.as_str(), id.as_str()));
            let checked = check_line("its id", id.as_str(), LONGEST_NAME)
                .and_then(|()| {
                    name.map_or(Ok(()), |name| check_line("its name", name, LONGEST_NAME))
                })
                .and_then(|()| match () {
                    () if is_taken => Err(Fault::new("another has the same id")),
                    () if id.as_str().contains('/') => Err(Fault::new("an id cannot have a slash")),
                    () => read(entry),
                });
            match checked {
                Ok(thing) => sound.push(thing),
                Err(fault) => {
                    let near = fault.word.clone().unwrap_or_else(|| id.to_string());
                    let message = format!("the {what} {:?}: {}", id.as_str(), fault.message);
                    self.note(&near, &Fault { message, ..fault });
                }
            }
        }
        sound
    }
}

/// Adds each entry of the sample whose id the host has not used.
fn add_sample(file: &mut TableFile) -> Result<(), Vec<Flaw>> {
    fn add<E>(own: &mut Vec<E>, mut more: Vec<E>, id: impl Fn(&E) -> &Name) {
        more.retain(|entry| own.iter().all(|other| !id(other).is(id(entry).as_str())));
        own.extend(more);
    }
    let sample: TableFile =
        Components([(FILE.to_owned(), SAMPLE.to_owned())].into()).parse(FILE)?;
    add(&mut file.deck, sample.deck, |deck| &deck.id);
    add(&mut file.die, sample.die, |die| &die.id);
    add(&mut file.chart, sample.chart, |chart| &chart.id);
    Ok(())
}

impl Equipment {
    pub fn load(
        components: &Components,
        with_sample: bool,
        sides: &[Side],
    ) -> Result<Self, Vec<Flaw>> {
        let mut file: TableFile = components.parse(FILE)?;
        if with_sample {
            add_sample(&mut file)?;
        }
        if file.track.is_empty() {
            file.track = usual_tracks();
        }
        let mut reader = Reader { components, flaws: Vec::new() };
        for name in file.title.iter().chain(&file.sides) {
            if let Err(fault) = check_line("a title or a side", name, LONGEST_NAME) {
                reader.note(name, &fault);
            }
        }
        let mut decks =
            reader.each(("deck", &file.deck), |one| (&one.id, one.name.as_ref()), Deck::read);
        if decks.iter().map(|deck| deck.size() as usize).sum::<usize>() > MOST_CARDS {
            reader
                .note("cards", &Fault::new(format!("a table may have at most {MOST_CARDS} cards")));
        }
        cards::tell_apart(&mut decks);
        let dice = reader.each(("die", &file.die), |one| (&one.id, None), NamedDie::read);
        let charts =
            reader.each(("chart", &file.chart), |one| (&one.id, one.name.as_ref()), Chart::read);
        let markers = reader.each(
            ("track", &file.track),
            |one| (&one.id, one.name.as_ref()),
            |one| Marker::read(one, sides),
        );
        let markers: Vec<Marker> = markers.into_iter().flatten().collect();
        for (index, Marker { id, .. }) in markers.iter().enumerate() {
            if markers.iter().take(index).any(|other| lookup::same(&other.id, id)) {
                reader.note(id, &Fault::new(format!("{id:?} is also the id of one seat's marker")));
            }
        }
        match reader.flaws.is_empty() {
            true => Ok(Self { decks, dice, charts, markers }),
            false => Err(reader.flaws),
        }
    }

    pub fn deck(&self, id: &DeckId) -> Result<&Deck, Fault> {
        let deck = self.decks.iter().find(|deck| deck.id == *id);
        deck.ok_or_else(|| Fault::new(format!("there is no deck {:?}", id.0)))
    }

    pub fn chart(&self, id: &str) -> Result<&Chart, Fault> {
        let chart = self.charts.iter().find(|chart| chart.id == id);
        chart.ok_or_else(|| Fault::new(format!("there is no chart {id:?}")))
    }

    pub fn marker(&self, id: &str) -> Result<&Marker, Fault> {
        let marker = self.markers.iter().find(|marker| marker.id == id);
        marker.ok_or_else(|| Fault::new(format!("there is no track {id:?}")))
    }

    pub fn face(&self, card: &Card) -> Option<&Face> {
        self.deck(&card.deck()).ok()?.faces.get(card)
    }

    /// What reports and orders call a card.
    pub fn label<'a>(&'a self, card: &'a Card) -> &'a str {
        self.face(card).map_or(card.name(), |face| &face.label)
    }

    pub fn deck_name<'a>(&'a self, id: &'a DeckId) -> &'a str {
        self.deck(id).map_or(&id.0, |deck| &deck.name)
    }

    pub fn marker_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.marker(id).map_or(id, |marker| &marker.name)
    }
}
