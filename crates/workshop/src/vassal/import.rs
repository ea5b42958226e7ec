//! Starting a set from a module: its board, the grid or regions on that, and its counters' pictures.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use toml::{Table, Value};

use super::board::{self, Region};
use super::grid::{self, HexLayout};
use super::piece::{self, Piece};
use super::{Module, regions, tidy};
use crate::art::{self, Fit, Picture, Pooled};
use crate::documents::{self, MAP};
use crate::renames;
use crate::set::{Examples, Set};
use fieldpost_ledger::Result;
use fieldpost_rules::Fault;
use fieldpost_rules::names::fold;
use fieldpost_rules::words::count;

const LARGEST_BOARD: u64 = 48 << 20;
const LARGEST_COUNTER: u64 = 1 << 20;
const MOST_COUNTERS: usize = 4_000;
/// Of counters' pictures, in all.
const MOST_BYTES: usize = 256 << 20;
const MOST_BOARDS: usize = 60;

/// A board, and how well it would serve as the map.
struct Candidate {
    name: String,
    /// The name and the size of its picture, if the module holds that.
    picture: Option<(String, [u32; 2])>,
    size: [f64; 2],
    hexes: Option<HexLayout>,
    regions: Vec<Region>,
}

/// Gives a map of hexes a new size, and nothing on it.
fn blank_sheet(map: &mut Table, columns: u8, rows: u8) {
    for (key, value) in map.iter_mut() {
        let legend = value.get("legend").and_then(Value::as_table);
        let nothing =
            legend.into_iter().flatten().min_by_key(|(_, word)| word.as_str() != Some("none"));
        let row = nothing.map(|(letter, _)| letter.repeat(columns.into()));
        match (key.as_str(), value, row) {
            (_, Value::Table(layer), Some(row)) => {
                drop(layer.insert("rows".to_owned(), vec![row; rows.into()].into()))
            }
            ("columns", value, _) => *value = columns.into(),
            ("rows", value, _) => *value = rows.into(),
            (_, Value::Table(areas), _) => {
                areas.iter_mut().for_each(|(_, hexes)| *hexes = Value::Array(Vec::new()))
            }
            (_, Value::Array(features), _) => features.clear(),
            _ => {}
        }
    }
}

impl<R: Read + Seek> Module<R> {
    fn candidates(&mut self, of_hexes: bool) -> Result<Vec<Candidate>, Fault> {
        let mut found = Vec::new();
        for board in board::boards(&self.root).into_iter().take(MOST_BOARDS) {
            let file = board.attribute("image").filter(|name| art::media(name).is_some());
            let bytes = file.map(|name| {
                super::unpack(&mut self.archive, &format!("images/{name}"), LARGEST_BOARD)
            });
            let pixels = bytes.transpose()?.flatten().and_then(|bytes| board::picture_size(&bytes));
            let regions = if of_hexes { Vec::new() } else { board::regions(board) };
            let points =
                regions.iter().flat_map(|one| one.outline.iter().copied().chain([one.centre]));
            let spread = board::bounds(points).map(|[_, far]| far.map(|one| one.max(1.0) * 1.04));
            let written = board.number("width").zip(board.number("height")).map(<[f64; 2]>::from);
            let Some(size) = pixels.map(|size| size.map(f64::from)).or(spread).or(written) else {
                continue;
            };
            let grid = board::hex_grid(board, size).filter(|_| of_hexes);
            found.push(Candidate {
                name: tidy(board.attribute("name").unwrap_or_default()),
                picture: file.map(str::to_owned).zip(pixels),
                hexes: grid.and_then(|(grid, bounds)| grid::lay_out(grid, bounds)),
                size,
                regions,
            });
        }
        found.retain(|one| one.picture.is_some() || one.hexes.is_some() || !one.regions.is_empty());
        Ok(found)
    }

    fn take_board(&mut self, set: &mut Set) -> Result<Option<Vec<String>>> {
        let mut map = documents::one(&set.components, MAP)?;
        let of_hexes = set.about.components.iter().any(|(name, text)| {
            *name == MAP
                && text.parse::<Table>().is_ok_and(|built_in| built_in.contains_key("columns"))
        });
        let worth = |one: &Candidate| {
            let hexes = one
                .hexes
                .as_ref()
                .map_or(0, |grid| usize::from(grid.columns) * usize::from(grid.rows));
            (
                hexes + one.regions.len(),
                one.picture
                    .as_ref()
                    .map(|(_, [width, height])| u64::from(*width) * u64::from(*height)),
            )
        };
        let Some(board) = self.candidates(of_hexes)?.into_iter().rev().max_by_key(worth) else {
            return Ok(None);
        };
        let (mut said, mut shifted) = (Vec::new(), false);
        let matrix = if let Some(grid) = board.hexes {
            blank_sheet(&mut map, grid.columns, grid.rows);
            said.push(format!(
                "The board {:?} has {} columns and {} rows of hexes.",
                board.name, grid.columns, grid.rows
            ));
            said.extend(grid.remarks.into_iter().map(str::to_owned));
            shifted = grid.shifted;
            Some(grid.matrix)
        } else if !board.regions.is_empty() {
            let (known, zoom) = regions::lay_out(&mut map, &board.regions, board.size);
            let spaces = count(
                map.get("area").and_then(Value::as_table).map_or(0, Table::len),
                "named space",
            );
            said.push(format!("The board {:?} has {spaces}. The stand-in knows {known} of them, which keep its facts and links.", board.name));
            Some([zoom, 0.0, 0.0, zoom, 0.0, 0.0])
        } else {
            let lacking = if of_hexes { "hex grid" } else { "named regions" };
            said.push(format!(
                "The board {:?} has no {lacking}, so align its picture in the workshop.",
                board.name
            ));
            None
        };
        documents::write(&mut set.components, MAP, map.into())?;
        let Some((name, size)) = board.picture else {
            said.push("The module does not hold the board's picture.".to_owned());
            return Ok(Some(said));
        };
        let picture =
            set.keep_picture(&name, &self.picture(&name, LARGEST_BOARD)?.unwrap_or_default())?;
        let (loose, matrix) = (matrix.is_none(), matrix.unwrap_or([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]));
        set.fit =
            Some(Fit { picture, size, matrix, background: true, original: None, loose, shifted });
        set.examples = Examples::default();
        Ok(Some(said))
    }

    /// The front and back of every counter whose pictures the module holds.
    fn take_counters(&mut self, set: &Set) -> Result<Vec<Pooled>> {
        let all = self.root.within();
        let prototypes: Vec<_> =
            all.iter().copied().filter(|one| one.class() == "PrototypeDefinition").collect();
        let (mut kept, mut bytes_kept, mut pool) =
            (BTreeMap::<String, Option<Picture>>::new(), 0, Vec::new());
        for slot in all.iter().filter(|one| one.class() == "PieceSlot").take(MOST_COUNTERS) {
            let mut sides = Vec::new();
            for name in piece::pictures(slot, &prototypes, 3).into_iter().take(2) {
                // The oldest modules leave out the ending.
                let name = if name.contains('.') { name } else { name + ".gif" };
                if !kept.contains_key(&name)
                    && art::media(&name).is_some()
                    && bytes_kept < MOST_BYTES
                {
                    let bytes = super::unpack(
                        &mut self.archive,
                        &format!("images/{name}"),
                        LARGEST_COUNTER,
                    )
                    .ok()
                    .flatten();
                    bytes_kept += bytes.as_ref().map_or(0, Vec::len);
                    kept.insert(
                        name.clone(),
                        bytes.map(|bytes| set.keep_picture(&name, &bytes)).transpose()?,
                    );
                }
                sides.push(kept.get(&name).cloned().flatten());
            }
            let (mut sides, name) = (sides.into_iter(), Piece::of(slot).name);
            let one = sides.next().flatten().map(|front| Pooled {
                name,
                front,
                back: sides.next().flatten(),
            });
            pool.extend(one.filter(|one| !pool.contains(one)));
        }
        Ok(pool)
    }

    /// Takes all that a set can use, and says what that was.
    pub fn enter(&mut self, set: &mut Set) -> Result<Vec<String>> {
        let before = set.components.clone();
        let (board, pool) = (self.take_board(set)?, self.take_counters(set)?);
        if board.is_none() && pool.is_empty() {
            return Err(Fault::new("this module has no board and no pictures of counters").into());
        }
        let mut said = board.unwrap_or_else(|| vec!["The module has no board.".to_owned()]);
        let (sides, mut matched) =
            (set.with_own_counters().map(|engine| art::sides(&*engine)).unwrap_or_default(), 0);
        let names: Vec<String> = pool.iter().map(|one| fold(&one.name)).collect();
        for (key, counter) in sides.iter().filter(|(key, _)| !key.contains('/')) {
            let called = [fold(key), fold(&counter.name)];
            let alike: Vec<_> =
                pool.iter().zip(&names).filter(|(_, name)| called.contains(name)).collect();
            let [(found, _)] = alike[..] else { continue };
            set.faces.insert(key.clone(), found.front.clone());
            set.faces.extend(found.back.clone().map(|back| (format!("{key}/2"), back)));
            matched += 1;
        }
        said.push(match pool.len() {
            0 => "The module holds no pictures of counters.".to_owned(),
            all => format!(
                "It has pictures of {}, and {matched} of those have the name of one of yours.",
                count(all, "counter")
            ),
        });
        set.add_to_pool(pool)?;
        renames::follow(&set.about, &before, &mut set.components)?;
        Ok(said)
    }
}
