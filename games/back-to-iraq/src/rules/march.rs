//! Carrying out a move (10.5, 10.15, AG 3.3).

use crate::rules::advanced::special_forces::infiltrate;
use crate::rules::counters::Mobility;
use crate::rules::field::{Piece, ids};
use crate::rules::geography::Terrain;
use crate::rules::movement::{Toll, flies, infiltrates, total};
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::{Hex, Points, legs};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, UnitId};

/// One unit's side of a move.
struct Marcher {
    id: UnitId,
    points: Points,
    tolls: Vec<Toll>,
}

impl BackToIraq {
    /// Moves a stack along a path. A river die can be only its last step, since
    /// the player chooses how to go on after seeing the roll.
    pub(crate) fn march(
        &self,
        position: &mut Position,
        units: &[UnitId],
        path: &[Hex],
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        let camp = position.phase.camp();
        let (stack, from) = field.movers(units)?;
        field.check_path(&stack, from, path)?;
        require!(
            field.first_leg(&stack, from, path) == path,
            "10.15",
            "a move pauses at each river die"
        );
        let (infiltrations, caught) = match units {
            [unit] if infiltrates(&stack) => infiltrate(&field, *unit, path, table),
            _ => (Vec::new(), None),
        };
        let path = caught.and_then(|at| path.get(..=at)).unwrap_or(path);
        let hostile: Vec<Hex> =
            path.iter().copied().filter(|hex| field.holds(*hex, camp.enemy())).collect();
        let Some((&end, before)) = path.split_last() else { return Ok(()) };
        let bank = before.last().copied().unwrap_or(from);
        let marcher = |piece: &Piece<'_>| Marcher {
            id: piece.id,
            points: field.allowance(piece),
            tolls: field.tolls(piece, from, path),
        };
        let marchers: Vec<Marcher> = stack.iter().map(marcher).collect();
        let unsupplied = stack
            .iter()
            .filter(|piece| !position.moved.contains(&piece.id) && !field.in_supply(piece));
        let unsupplied = ids(&unsupplied.copied().collect::<Vec<_>>());
        let origin = stack.first().map(|piece| field.origin(piece));
        let (airborne, stopped) =
            (flies(&stack), stack.iter().any(|piece| field.is_pinned(piece, end)));
        let off_road_in_rough = |(from, to): (Hex, Hex)| {
            let road = from.direction_to(to).and_then(|way| field.cell(from)?.side(way).road);
            road.is_none() && field.terrain(to) == Terrain::Rough
        };
        let over_rough = stack.iter().any(|piece| piece.is(Mobility::Mechanized))
            && legs(from, path).any(off_road_in_rough);
        let by_boat = marchers.iter().flat_map(|marcher| &marcher.tolls).any(|toll| toll.by_boat);
        let must_end = stopped || by_boat || field.moves_one_hex_only();

        // One die serves the whole stack; those that cannot pay stay on the near bank (10.15).
        let by_die = marchers.iter().flat_map(|marcher| &marcher.tolls).any(|toll| toll.river_die);
        let roll = by_die.then(|| table.roll(Die::six("river").favouring(camp, Better::Low)));
        let cost = |marcher: &Marcher| total(&marcher.tolls, roll.unwrap_or(0));
        let (arrived, stranded): (Vec<&Marcher>, Vec<&Marcher>) =
            marchers.iter().partition(|marcher| cost(marcher) <= marcher.points);

        if position.parent_stack != origin {
            position.parent_stack = origin;
            position.points_left.clear(); // 10.5
        }
        for marcher in &marchers {
            position.moved.insert(marcher.id);
            position.points_left.remove(&marcher.id);
        }
        for marcher in arrived.iter().filter(|_| !must_end) {
            position.points_left.insert(marcher.id, marcher.points.less(cost(marcher)));
        }
        for (group, hex) in [(&arrived, end), (&stranded, bank)] {
            for marcher in group.iter().filter(|_| path.len() > 1 || hex != from) {
                position.shift(marcher.id, hex);
            }
        }
        let stranded: Vec<UnitId> = stranded.iter().map(|marcher| marcher.id).collect();
        let entered = match arrived.is_empty() {
            true => before,
            false if airborne => &[end][..],
            false => path,
        };
        table.rule(Ruling::Moved {
            units: units.to_vec(),
            from,
            path: path.to_vec(),
            cost: marchers.iter().map(cost).max().unwrap_or_default(),
            unsupplied,
            river_roll: roll,
            stranded,
            stopped_by_zone: stopped && !arrived.is_empty(),
            over_rough,
        });
        infiltrations.into_iter().for_each(|ruling| table.rule(ruling.into()));
        if caught.is_some() {
            self.eliminate(position, units, table);
        }
        for hex in entered.iter().filter(|hex| !hostile.contains(hex)) {
            self.occupy(position, *hex, camp, table);
        }
        Ok(())
    }
}
