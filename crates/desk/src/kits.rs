//! The decks and charts that a host brings to a new game: pasted, from a spreadsheet, or from a module.

use std::io::Cursor;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::files::Upload;
use fieldpost_engine::title;
use fieldpost_ledger::Result;
use fieldpost_rules::Components;
use fieldpost_rules::kit::{Kit, List, ListKind};
use fieldpost_workshop::vassal::Module;
use fieldpost_workshop::{lists, spreadsheet};

/// A deck or a chart, as the page holds it until the game starts.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Rows {
    kind: ListKind,
    name: String,
    /// The headings come first.
    rows: Vec<Vec<String>>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Bringing {
    title: String,
    source: Brought,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Brought {
    Pasted { kind: ListKind, name: String, text: String },
    Sheet { kind: ListKind, upload: Upload },
    Module(Upload),
}

#[derive(Serialize, JsonSchema)]
pub struct Unpacked {
    name: Option<String>,
    /// Ids for the seats.
    sides: Vec<String>,
    lists: Vec<Rows>,
}

pub fn kit_of(lists: Vec<Rows>) -> Kit {
    let list = |Rows { kind, name, rows }| List { kind, name, rows };
    Kit { lists: lists.into_iter().map(list).collect(), ..Kit::default() }
}

impl Desk {
    /// Reads what the host has brought, and refuses what the game would not take.
    pub(super) fn read_kit(&self, Bringing { title: id, source }: Bringing) -> Result<Unpacked> {
        let about = title(&id)?.about();
        let single = |list| Kit { lists: vec![list], ..Kit::default() };
        let kit = match source {
            Brought::Pasted { kind, name, text } => single(lists::read(kind, &name, &text)?),
            Brought::Sheet { kind, upload } => {
                let stem = upload.name.rsplit_once('.').map_or(&*upload.name, |(stem, _)| stem);
                let (kind, name) = lists::named_by(&upload.name).unwrap_or((kind, stem));
                single(lists::read(kind, name, &spreadsheet::decode(&upload.bytes()?)?)?)
            }
            Brought::Module(upload) => Module::open(Cursor::new(upload.bytes()?))?.kit(),
        };
        let components = lists::take_in(&about, &Components::built_in(&about), &kit)?;
        let rows = |List { kind, name, rows }| Rows { kind, name, rows };
        Ok(Unpacked {
            name: kit.title,
            sides: lists::kit(&about, &components).unwrap_or_default().sides,
            lists: kit.lists.into_iter().map(rows).collect(),
        })
    }
}
