//! Ladders and tournament tables. They follow from the games' records alone, so anyone can work them out again.

mod ladder;
mod table;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::members::MemberId;
use crate::summary::{Seated, Summary};
use crate::visit::Visit;
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::{audit, receipt};
use fieldpost_rules::{Fault, Id, Sorting};
pub(crate) use table::{Score, lines as table_lines, score};

#[derive(Serialize, JsonSchema)]
pub struct Standings {
    /// One for each title in which a rated game has ended.
    pub ladders: Vec<Table>,
    pub tournaments: Vec<Table>,
}

#[derive(Serialize, JsonSchema)]
pub struct Table {
    /// The title's, or the tournament's.
    pub id: String,
    pub name: String,
    /// The best first.
    pub lines: Vec<Line>,
    /// The games that it is worked out from.
    pub games: Vec<Id>,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Line {
    /// Those who are level share one.
    pub place: usize,
    pub member: MemberId,
    /// As their latest game has it.
    pub name: String,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// In a tournament: rounds sat out, points, and what parts those with equal points.
    pub byes: Option<u32>,
    pub points: Option<f64>,
    pub tie_break: Option<f64>,
    /// On a ladder: the Glicko-2 rating, and its deviation.
    pub rating: Option<i32>,
    pub deviation: Option<i32>,
}

/// A game's players, if each is a different member.
fn members_of(game: &Summary) -> Option<Vec<(&MemberId, &Seated)>> {
    let players = game.seats.iter().filter(|seat| seat.plays);
    let members = players.clone().filter_map(|seat| Some((seat.member.as_ref()?, seat)));
    let members: BTreeMap<_, _> = members.collect();
    (members.len() == players.count() && members.len() > 1).then(|| members.into_iter().collect())
}

/// Sorts lines by a merit, the highest first, and numbers them.
fn placed<Merit: Ord>(mut lines: Vec<(Merit, Line)>) -> Vec<Line> {
    lines.sort_by(|(one, a), (other, b)| {
        other.cmp(one).then_with(|| (&a.name, &a.member).cmp(&(&b.name, &b.member)))
    });
    let place = |merit: &Merit| 1 + lines.partition_point(|(other, _)| other > merit);
    lines.iter().map(|(merit, line)| Line { place: place(merit), ..line.clone() }).collect()
}

impl Standings {
    pub(crate) fn of(mut games: Vec<Arc<Summary>>) -> Self {
        games.retain(|game| members_of(game).is_some());
        games.order_by(|game| (game.time, game.game.to_string()));
        let (mut titles, mut tournaments) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for game in games.iter().map(|game| &**game) {
            if game.particulars.rated && game.ending.is_some() && !game.is_abandoned {
                titles.entry(game.title.to_string()).or_default().push(game);
            }
            if let Some(one) = &game.particulars.tournament {
                tournaments
                    .entry((one.id.as_ref().unwrap_or(&one.name).clone(), one.name.clone()))
                    .or_default()
                    .push(game);
            }
        }
        let ids = |games: &[&Summary]| games.iter().map(|game| game.game).collect();
        let ladder = |(id, games): (String, Vec<_>)| {
            let name = fieldpost_engine::title(&id)
                .map_or_else(|_| id.clone(), |title| title.about().title.to_owned());
            Table { id, name, lines: ladder::lines(&games), games: ids(&games) }
        };
        let table = |((id, name), games): (_, Vec<_>)| Table {
            id,
            name,
            lines: table::lines(&games),
            games: ids(&games),
        };
        Self {
            ladders: titles.into_iter().map(ladder).collect(),
            tournaments: tournaments.into_iter().map(table).collect(),
        }
    }

    /// For a spreadsheet: all the tables, one below another.
    pub fn csv(&self) -> Result<String> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let unwritten = |error: String| Error::trouble(Fault::new(error));
        let headings =
            "kind id table place member name won drawn lost byes points tie_break rating deviation";
        sheet.write_record(headings.split(' ')).map_err(|error| unwritten(error.to_string()))?;
        for (kind, tables) in [("ladder", &self.ladders), ("tournament", &self.tournaments)] {
            for (table, line) in
                tables.iter().flat_map(|table| table.lines.iter().map(move |line| (table, line)))
            {
                let [id, title, member, name] =
                    [&table.id, &table.name, &line.member.0, &line.name]
                        .map(|text| fieldpost_workshop::guard(text));
                let figures = (
                    line.won,
                    line.drawn,
                    line.lost,
                    line.byes,
                    line.points,
                    line.tie_break,
                    line.rating,
                    line.deviation,
                );
                sheet
                    .serialize((kind, id, title, line.place, member, name, figures))
                    .map_err(|error| unwritten(error.to_string()))?;
            }
        }
        let bytes = sheet.into_inner().map_err(|error| unwritten(error.to_string()))?;
        // Without the mark, Excel reads names in the computer's old code page.
        Ok(format!("\u{feff}{}", String::from_utf8_lossy(&bytes)))
    }
}

impl Visit {
    pub fn standings(&self, _: Nothing) -> Result<Standings> {
        self.check_may_watch()?;
        Ok(Standings::of(
            self.club
                .catalogue
                .matching(|game| game.particulars.rated || game.particulars.tournament.is_some()),
        ))
    }
}

/// Games that have passed an audit, each as far as the longest of its packets goes.
#[derive(Default)]
pub struct Audited(BTreeMap<Id, Arc<Summary>>);

impl Audited {
    /// Takes a packet, once every signature, roll and ruling in it is checked. `scratch` is an empty folder.
    pub fn add(&mut self, packet: Packet, scratch: &Path) -> Result<()> {
        let copy = receipt::receive(&scratch.join(packet.game.as_str()), packet, false)?.book;
        if let Some(breach) = audit::audit(copy.folder.clone(), false, &|| ())?.1.findings.failure {
            return crate::refusal(breach.headline());
        }
        self.0.insert(copy.game, Arc::new(Summary::of(&copy, Path::new(""))));
        Ok(())
    }

    pub fn standings(self) -> Standings {
        Standings::of(self.0.into_values().collect())
    }
}
