//! Who may attack what (14.0 to 17.4, 20.5, 23.1, 26.3).

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Camp, Kind, Nation};
use crate::rules::field::{Field, Piece, check_list, ids};
use crate::rules::options::Optional;
use crate::rules::position::Step;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, SortedMap, SortedSet, UnitId};

/// The kinds of combat (14.0, 26.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Arena {
    Air,
    Strike,
    Interdiction,
    Ground,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub arena: Arena,
    pub hex: Hex,
    pub attackers: Vec<UnitId>,
    pub defenders: Vec<UnitId>,
    /// The SAG that adds its guns (20.5).
    pub gunfire: Option<UnitId>,
    /// 23.1.
    #[serde(default)]
    pub human_wave: bool,
}

impl Battle {
    pub fn new(arena: Arena, hex: Hex, attackers: Vec<UnitId>, defenders: Vec<UnitId>) -> Self {
        Self { arena, hex, attackers, defenders, gunfire: None, human_wave: false }
    }
}

/// 23.1.
pub fn may_be_a_wave(force: &[Piece<'_>]) -> bool {
    force.iter().any(|piece| piece.counter.is_revolutionary_guard())
}

impl<'a> Field<'a> {
    fn ground_units(&self, hex: Hex, camp: Camp) -> Vec<Piece<'a>> {
        self.stack(hex, camp).filter(Piece::is_ground).collect()
    }

    /// 15.1: the hexes in which air combat is still due.
    pub fn dogfights(&self) -> SortedSet<Hex> {
        let side = self.position.side;
        let contested = |hex: &Hex| {
            let enemy = self.enemy(*hex, side);
            (enemy.air || enemy.air_defense) && !self.position.attacked.contains(hex)
        };
        self.aloft(side).map(|piece| piece.hex).filter(contested).collect()
    }

    pub fn plan_dogfight(&self, hex: Hex) -> Result<Battle, Fault> {
        require!(
            self.dogfights().contains(&hex),
            "15.1",
            "no air combat is due in {}",
            self.label(hex)
        );
        let side = self.position.side;
        let attackers = self.stack(hex, side).filter(|piece| piece.flying).map(|piece| piece.id);
        let defenders = self.stack(hex, side.enemy());
        let defenders = defenders.filter(Piece::defends_the_air);
        Ok(Battle::new(
            Arena::Air,
            hex,
            attackers.collect(),
            defenders.map(|piece| piece.id).collect(),
        ))
    }

    /// The ground units that would defend a hex (14.3). One that has
    /// been attacked and has retreated there takes no part (17.1).
    fn check_target(&self, hex: Hex) -> Result<Vec<UnitId>, Fault> {
        let mut defenders = ids(&self.ground_units(hex, self.position.side.enemy()));
        require!(!defenders.is_empty(), "14.3", "{} holds no enemy ground units", self.label(hex));
        require!(
            !self.position.attacked.contains(&hex),
            "14.3",
            "{} has already been attacked",
            self.label(hex)
        );
        defenders.retain(|id| !self.position.fought.contains(id));
        require!(
            !defenders.is_empty(),
            "17.1",
            "the units in {} have already been attacked",
            self.label(hex)
        );
        Ok(defenders)
    }

    fn check_attackers(&self, attackers: &[Piece<'_>]) -> Result<(), Fault> {
        for piece @ Piece { id, .. } in attackers {
            require!(!self.position.fought.contains(id), "14.3", "{id} has already attacked");
            require!(
                self.strength(piece) > 0 || self.is_untried(*id),
                "14.1",
                "{id} has no attack strength"
            );
        }
        let odd = attackers.windows(2).find(|pair| pair[0].contingent != pair[1].contingent);
        odd.map_or(Ok(()), |pair| {
            let message = format!(
                "{} and {} are of different contingents, and cannot attack together",
                pair[0].id, pair[1].id
            );
            Err(Fault::against("8.4", message))
        })
    }

    /// Of some units, the strongest contingent.
    pub fn strongest_contingent(&self, mut pieces: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
        let mut totals = SortedMap::<Nation, u32>::new();
        pieces
            .iter()
            .for_each(|piece| *totals.entry(piece.contingent).or_default() += self.strength(piece));
        let best =
            totals.into_iter().rev().max_by_key(|(_, total)| *total).map(|(nation, _)| nation);
        pieces.retain(|piece| Some(piece.contingent) == best);
        pieces
    }

    pub fn able_to_strike(&self, hex: Hex) -> Vec<Piece<'a>> {
        let overhead = self.stack(hex, self.position.side).filter(|piece| piece.flying);
        overhead.filter(|piece| self.check_attackers(&[*piece]).is_ok()).collect()
    }

    /// 16.0, 20.5.
    pub fn plan_strike(&self, hex: Hex, units: &[UnitId], gunfire: bool) -> Result<Battle, Fault> {
        let defenders = self.check_target(hex)?;
        if !gunfire || !units.is_empty() {
            require!(
                !units.is_empty(),
                "16.0",
                "no air unit of yours can strike {}",
                self.label(hex)
            );
            let attackers = self.muster(units, "16.0")?;
            for piece in &attackers {
                require!(
                    piece.flying && piece.hex == hex,
                    "16.0",
                    "{} is not flying over {}",
                    piece.id,
                    self.label(hex)
                );
            }
            self.check_attackers(&attackers)?;
        }
        let ship = self.ships(Kind::Sag).next().map(|ship| ship.id).filter(|_| gunfire);
        require!(
            !gunfire || ship.is_some(),
            "20.5",
            "you have no surface action group left this turn"
        );
        require!(
            !gunfire || self.site(hex).coast,
            "20.5",
            "{} is not on the coast",
            self.label(hex)
        );
        Ok(Battle { gunfire: ship, ..Battle::new(Arena::Strike, hex, units.to_vec(), defenders) })
    }

    /// 26.3: a side's aircraft that could interdict a hex.
    pub fn watchers(&self, hex: Hex, camp: Camp) -> Vec<Piece<'a>> {
        if !self.game.uses(Optional::Interdiction) || !self.site(hex).is_land() {
            return Vec::new();
        }
        let able = |piece: &Piece<'_>| {
            piece.flying
                && piece.counter.combat > 0
                && (piece.contingent.is_western() || piece.contingent == Nation::Soviet)
        };
        self.stack(hex, camp).filter(able).collect()
    }

    pub fn interdictors(&self) -> Vec<Piece<'a>> {
        match self.position.pending.last() {
            Some(Step::OfferInterdiction { hex, .. }) => {
                self.watchers(*hex, self.position.side.enemy())
            }
            _ => Vec::new(),
        }
    }

    pub fn plan_interdiction(&self, units: &[UnitId]) -> Result<Battle, Fault> {
        let Some(Step::OfferInterdiction { units: movers, hex }) = self.position.pending.last()
        else {
            return Err(Fault::against("26.3", "there is nothing to interdict"));
        };
        check_list(units, "26.3")?;
        let able = ids(&self.interdictors());
        if let Some(id) = units.iter().find(|id| !able.contains(id)) {
            return Err(Fault::against(
                "26.3",
                format!("{id} cannot interdict {}", self.label(*hex)),
            ));
        }
        self.check_attackers(&self.present(units))?;
        Ok(Battle::new(Arena::Interdiction, *hex, units.to_vec(), movers.clone()))
    }

    /// 17.1, 17.4, 23.2.
    fn check_front(&self, piece: &Piece<'_>, hex: Hex) -> Result<(), Fault> {
        let (id, site) = (piece.id, self.site(hex));
        require!(piece.is_ground(), "17.1", "{id} is not a ground unit");
        let Some(way) = piece.hex.direction_to(hex) else {
            return Err(
                Fault::against("17.1", format!("{id} is not next to {}", self.label(hex))).word(id)
            );
        };
        let assault = self.site(piece.hex).is_sea() && site.is_land();
        require!(
            assault || self.game.land.is_overland(piece.hex, way),
            "17.4",
            "{id} cannot attack across open water"
        );
        require!(
            self.politics.admits(piece.counter.nation, site.country),
            "26.6",
            "{id} may not attack into {}",
            site.country
        );
        require!(
            !piece.is(Kind::Hovercraft) || site.coast,
            "23.2",
            "{id} attacks only along the coast"
        );
        Ok(())
    }

    pub fn able_to_attack(&self, hex: Hex) -> Vec<Piece<'a>> {
        let beside = self.own().filter(|piece| piece.is_ground() && piece.hex.distance(hex) == 1);
        beside
            .filter(|piece| {
                self.check_front(piece, hex).is_ok() && self.check_attackers(&[*piece]).is_ok()
            })
            .collect()
    }

    /// The enemy's ground stacks that have not been attacked in this action.
    pub fn targets(&self) -> SortedSet<Hex> {
        let enemies = self.of(self.position.side.enemy()).filter(Piece::is_ground);
        let fresh = enemies.filter(|piece| !self.position.fought.contains(&piece.id));
        fresh.map(|piece| piece.hex).filter(|hex| !self.position.attacked.contains(hex)).collect()
    }

    pub fn plan_attack(
        &self,
        hex: Hex,
        units: &[UnitId],
        human_wave: bool,
    ) -> Result<Battle, Fault> {
        let defenders = self.check_target(hex)?;
        require!(!units.is_empty(), "17.1", "no unit of yours can attack {}", self.label(hex));
        let attackers = self.muster(units, "17.1")?;
        attackers.iter().try_for_each(|piece| self.check_front(piece, hex))?;
        self.check_attackers(&attackers)?;
        let guards = may_be_a_wave(&attackers);
        require!(guards || !human_wave, "23.1", "a human wave needs a Revolutionary Guard unit");
        Ok(Battle { human_wave, ..Battle::new(Arena::Ground, hex, units.to_vec(), defenders) })
    }
}
