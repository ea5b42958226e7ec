//! Who may attack what (11.1 to 11.3, 11.14, 11.21, 11.24, 12.5, 13.17, AG 5.3 to AG 5.5).

use crate::rules::counters::{Camp, Mobility, Nation};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::{Country, Terrain};
use crate::rules::no_go::NoGo;
use crate::rules::stacking::Contingent;
use fieldpost_rules::board::map_file::EdgeKind;
use fieldpost_rules::board::{Hex, Points, Reach};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedSet, UnitId};

/// 12.5, 12.6.
const AIRMOBILE_RANGE: u8 = 5;

impl<'a> Field<'a> {
    /// Whether a unit may attack anything in this phase.
    fn check_free_to_attack(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let (id, position) = (piece.id, self.position);
        require!(piece.factors().attack > 0, "2.9", "{id} has no attack factor");
        require!(!position.fought.contains(&id), "11.3", "{id} has already attacked this turn");
        require!(
            !position.converting.contains(&id),
            "10.21",
            "{id} spends this turn dismounting or remounting"
        );
        require!(
            !piece.is(Mobility::Airmobile) || !position.moved.contains(&id),
            "12.2",
            "{id} has moved this turn, so it may not attack"
        );
        if let Some(lifted) = position.spent.airlift {
            require!(lifted != id, "AG 5.5", "{id} has made an airmobile move this turn");
            require!(
                !piece.is(Mobility::Airmobile),
                "AG 5.5",
                "{id} may not attack in a turn with an airmobile move"
            );
        }
        require!(
            !self.is_mired(piece),
            "10.14",
            "{id} is stuck in a salt pan until the weather clears"
        );
        Ok(())
    }

    /// Whether a unit may attack a hex from where it stands.
    pub fn check_attacker(&self, piece: &Piece<'_>, target: Hex) -> Result<(), Fault> {
        self.check_free_to_attack(piece)?;
        if let Some(no_go) = self
            .game
            .no_go(piece.nation(), target)
            .filter(|no_go| !matches!(no_go, NoGo::Turkey | NoGo::IsraeliAbroad))
        {
            return Err(self.game.no_go_fault(no_go, target));
        }
        let id = piece.id;
        let shamed = matches!(piece.nation(), Nation::Kuwait | Nation::SaudiArabia)
            && matches!(self.game.land.country(target), Country::Iraq | Country::Iran)
            && self.israelis_have_entered();
        require!(!shamed, "AG 5.3", "{id} will not attack into Iraq or Iran beside the Israelis");
        if piece.is(Mobility::Airmobile) {
            let rule = if self.position.bad_weather.is_some() { "12.7" } else { "12.5" };
            require!(
                self.in_airmobile_range(piece.hex, target),
                rule,
                "{} is beyond the {}-hex range of {id}",
                self.label(target),
                self.airmobile_range()
            );
            return Ok(());
        }
        let Some(way) = piece.hex.direction_to(target) else {
            return Err(Fault::against(
                "11.2",
                format!(
                    "{id} is in {}, which is not next to {}",
                    self.label(piece.hex),
                    self.label(target)
                ),
            ));
        };
        let side = self.cell(piece.hex).map(|cell| cell.side(way)).unwrap_or_default();
        require!(
            side.edge != Some(EdgeKind::Escarpment),
            "14.1",
            "{id} cannot attack across an escarpment"
        );
        require!(
            side.edge != Some(EdgeKind::Water) || self.has_boats_for(piece, way),
            "14.1",
            "{id} cannot attack across open water"
        );
        if piece.has_vehicles() {
            require!(
                self.terrain(target) != Terrain::Dunes,
                "11.21",
                "{id} is mechanized and cannot attack into dunes"
            );
            for (terrain, rule) in [(Terrain::Mountain, "11.16"), (Terrain::Marsh, "11.18")] {
                let barred = side.road.is_none() && self.touches(piece.hex, target, terrain);
                require!(
                    !barred,
                    rule,
                    "{id} is mechanized and attacks into or out of {terrain} only along a road"
                );
            }
        }
        Ok(())
    }

    /// Whether a hex can be attacked at all (11.1, 11.3).
    pub fn check_target(&self, target: Hex) -> Result<(), Fault> {
        require!(
            self.holds(target, self.position.phase.camp().enemy()),
            "11.1",
            "there is no enemy unit in {}",
            self.label(target)
        );
        match self.stack(target).iter().find(|piece| self.position.attacked.contains(&piece.id)) {
            Some(piece) => Err(Fault::against(
                "11.3",
                format!(
                    "{} in {} has already been attacked this phase",
                    piece.id,
                    self.label(target)
                ),
            )),
            None => Ok(()),
        }
    }

    pub fn check_attack(&self, target: Hex, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        self.check_target(target)?;
        let attackers = self.own(units)?;
        for piece in &attackers {
            self.check_attacker(piece, target).map_err(|fault| fault.word(piece.id))?;
        }
        let mut forces = attackers
            .iter()
            .map(|piece| Contingent::of(piece.counter))
            .filter(|force| *force != Contingent::AlQaeda);
        let united = forces.next().is_none_or(|first| forces.all(|force| force == first));
        require!(
            united,
            "3.8",
            "Iraqis, Iranian regulars and Revolutionary Guards may not attack together"
        );
        let led = attackers.iter().any(Piece::may_lead);
        require!(led, "11.24", "a Coalition attack needs a US, UK or French unit");
        Ok(attackers)
    }

    /// Every unit that could join an attack on a hex.
    pub fn able_to_attack(&self, target: Hex) -> Vec<Piece<'a>> {
        let near =
            |piece: &Piece<'_>| piece.is(Mobility::Airmobile) || piece.hex.distance(target) == 1;
        self.of(self.position.phase.camp())
            .filter(|piece| near(piece) && self.check_attacker(piece, target).is_ok())
            .collect()
    }

    /// The hexes that the phasing side could attack now.
    pub fn targets(&self) -> Vec<Hex> {
        let camp = self.position.phase.camp();
        let fliers: Vec<Hex> =
            self.of(camp).filter(|one| one.is(Mobility::Airmobile)).map(|one| one.hex).collect();
        let is_near = |hex: &Hex| {
            self.is_next_to(*hex, camp)
                || fliers.iter().any(|base| base.distance(*hex) <= self.airmobile_range().into())
        };
        let enemy: SortedSet<Hex> =
            self.of(camp.enemy()).map(|piece| piece.hex).filter(is_near).collect();
        enemy
            .into_iter()
            .filter(|hex| {
                self.able_to_attack(*hex).iter().any(Piece::may_lead)
                    && self.check_target(*hex).is_ok()
            })
            .collect()
    }

    fn airmobile_range(&self) -> u8 {
        self.position.bad_weather.map_or(AIRMOBILE_RANGE, |weather| weather.airmobile_range)
    }

    /// The range is counted round neutral countries (12.5).
    fn in_airmobile_range(&self, base: Hex, target: Hex) -> bool {
        let range = u32::from(self.airmobile_range());
        let hop = |from: Hex, way| {
            let to = from.step(way);
            (self.cell(to).is_some() && !self.game.is_neutral(to)).then_some(Points::whole(1))
        };
        base.distance(target) <= range
            && Reach::search(base, Points::whole(range), Some(target), hop).cost(target).is_some()
    }

    /// The airmobile unit that could support the defence of a hex (12.6).
    pub fn supporter(&self, target: Hex) -> Option<Piece<'a>> {
        let position = self.position;
        self.of(Camp::Coalition).find(|piece| {
            piece.is(Mobility::Airmobile)
                && !position.moved.contains(&piece.id)
                && !position.fought.contains(&piece.id)
                && !self.is_next_to(piece.hex, Camp::Militant)
                && self.in_airmobile_range(piece.hex, target)
        })
    }

    pub fn touches(&self, from: Hex, target: Hex, terrain: Terrain) -> bool {
        self.terrain(from) == terrain || self.terrain(target) == terrain
    }
}
