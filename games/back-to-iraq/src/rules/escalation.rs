//! Nuclear strikes, and Washington's response to them and to chemicals (13.5 to 13.13).

use serde::{Deserialize, Serialize};

use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece, ids, strongest_hexes};
use crate::rules::position::Position;
use crate::rules::rulings::{MippCause, Ruling};
use crate::rules::steps::Step;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::map_file::PlaceKind;
use fieldpost_rules::board::{Direction, Hex};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, UnitId};

/// 13.8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Detonation {
    OnTarget,
    OffTarget,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Response {
    /// One use of chemicals (13.6).
    Limited,
    /// One stack is removed (13.7).
    Massive,
    /// The same, after a nuclear strike (13.13).
    Tactical,
    /// The war is over (13.13).
    Strategic,
}

/// What the referee records of these rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Escalation {
    /// A nuclear strike is attempted.
    NuclearStrike { hex: Hex, roll: u32, modifier: u32, result: Detonation },
    /// It lands off target.
    /// `hex` is absent if the warhead falls off the map.
    Scatter { roll: u32, hex: Option<Hex> },
    /// It costs a stack some steps.
    Blast { hex: Hex, steps: u32 },
    /// It destroys a town or city.
    Ruined { hex: Hex, city: bool },
    /// Washington answers chemicals or a nuclear strike.
    Response { roll: u32, modifier: u32, response: Response },
    /// The Coalition removes a stack in answer.
    Retaliation { hex: Hex },
}

impl Escalation {
    pub fn rule(&self) -> &'static str {
        match self {
            Self::NuclearStrike { result: Detonation::Failed, .. } => "13.11",
            Self::NuclearStrike { .. } => "13.8",
            Self::Scatter { .. } => "13.10",
            Self::Blast { .. } => "13.9",
            Self::Ruined { .. } => "13.12",
            Self::Response { response: Response::Limited | Response::Massive, .. } => "13.5",
            Self::Response { .. } => "13.13",
            Self::Retaliation { .. } => "13.7",
        }
    }

    pub fn is_interpretation(&self) -> bool {
        match self {
            Self::Response { roll, modifier, .. } => roll.saturating_add(*modifier) > 6,
            Self::Ruined { city, .. } => *city,
            _ => false,
        }
    }
}

impl From<Escalation> for Ruling {
    fn from(escalation: Escalation) -> Self {
        Self::Escalation(escalation)
    }
}

impl Field<'_> {
    /// The hexes of a side's units, the strongest stack first.
    pub fn stacks_by_strength(&self, camp: Camp) -> Vec<Hex> {
        let strength = |piece: &Piece<'_>| piece.factors().attack + piece.factors().defense;
        strongest_hexes(&self.of(camp).collect::<Vec<_>>(), strength)
    }

    /// The Militant stacks that a massive response may remove, the strongest first (13.7).
    pub fn stacks_in_the_open(&self) -> Vec<Hex> {
        let mut hexes = self.stacks_by_strength(Camp::Militant);
        hexes.retain(|hex| self.place(*hex).is_none());
        hexes
    }

    pub fn may_strike_nuclear(&self) -> bool {
        self.game.options.nuclear
            && !self.position.spent.nuclear_strike
            && self.of(Camp::Coalition).next().is_some()
    }

    /// 13.8.
    pub fn check_nuclear_target(&self, hex: Hex) -> Result<(), Fault> {
        let held = self.holds(hex, Camp::Coalition);
        require!(held, "13.8", "there is no Coalition unit in {}", self.label(hex));
        Ok(())
    }

    /// 13.7.
    pub fn check_retaliation(&self, hex: Hex) -> Result<(), Fault> {
        let place = self.label(hex);
        require!(self.holds(hex, Camp::Militant), "13.7", "there is no enemy unit in {place}");
        require!(self.place(hex).is_none(), "13.7", "{place} is a town or city");
        Ok(())
    }

    /// Whether it matters which unit takes the next step of a blast.
    pub fn blast_leaves_a_choice(&self, hex: Hex, steps: u32) -> bool {
        let stack = self.stack(hex);
        let all: u32 = stack.iter().map(|piece| 1 + u32::from(piece.has_two_steps())).sum();
        stack.len() > 1 && (1..all).contains(&steps)
    }
}

impl BackToIraq {
    /// 13.5. A limited response lasts through the Coalition's next player turn (13.6).
    pub(crate) fn answer_chemicals(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        let roll = table.roll(Die::six("response").favouring(Camp::Coalition, Better::High));
        let response = if roll <= 3 { Response::Limited } else { Response::Massive };
        table.rule(Escalation::Response { roll, modifier: 0, response }.into());
        match response {
            Response::Limited => position.limited_responses.push(position.turn + 1),
            _ => position.pending.push(Step::MassiveResponse),
        }
    }

    /// 13.7.
    pub(crate) fn retaliate(
        &self,
        position: &mut Position,
        hex: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let field = self.field(position);
        field.check_retaliation(hex)?;
        let stack = ids(&field.stack(hex));
        table.rule(Escalation::Retaliation { hex }.into());
        self.eliminate(position, &stack, table);
        Ok(())
    }

    /// 13.8, 13.10, 13.11.
    pub(crate) fn strike_nuclear(
        &self,
        position: &mut Position,
        hex: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_nuclear_target(hex)?;
        position.spent.nuclear_strike = true;
        let roll = table.roll(Die::six("nuclear-strike").favouring(Camp::Militant, Better::Low));
        let modifier = u32::from(position.turn > 1);
        let result = match roll + modifier {
            ..=3 => Detonation::OnTarget,
            4 => Detonation::OffTarget,
            _ => Detonation::Failed,
        };
        table.rule(Escalation::NuclearStrike { hex, roll, modifier, result }.into());
        let struck = match result {
            Detonation::Failed => return Ok(()),
            Detonation::OnTarget => Some(hex),
            Detonation::OffTarget => {
                let roll = table.roll(Die::six("scatter"));
                let way = Direction::North.turned(roll.saturating_sub(1) as usize);
                let hex = Some(hex.step(way)).filter(|hex| self.land.map.cell(*hex).is_some());
                table.rule(Escalation::Scatter { roll, hex }.into());
                hex
            }
        };
        match struck {
            Some(hex) => self.detonate(position, hex, table),
            None => position.pending.push(Step::Fallout { modifier: 0 }),
        }
        Ok(())
    }

    /// 13.9, 13.12.
    fn detonate(&self, position: &mut Position, hex: Hex, table: &mut Tabletop<'_>) {
        let field = self.field(position);
        let (place, victims) = (field.place(hex), field.stacks.at(hex).camp());
        position.crater = Some(hex);
        let modifier = match place {
            None => 0,
            Some(PlaceKind::Town) => 1,
            Some(PlaceKind::City) => 2,
        };
        position.pending.push(Step::Fallout { modifier });
        if let Some(place) = place {
            position.ruined.insert(hex);
            table.rule(Escalation::Ruined { hex, city: place == PlaceKind::City }.into());
        }
        if let Some(victims) = victims {
            let steps = table.roll(Die::six("blast").favouring(victims, Better::Low));
            table.rule(Escalation::Blast { hex, steps }.into());
            position.pending.push(Step::Blast { hex, steps });
        }
    }

    /// Takes the next step of a blast from a unit of the Militant side's choice (13.9).
    pub(crate) fn blast_one(
        &self,
        position: &mut Position,
        hex: Hex,
        steps: u32,
        unit: UnitId,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let struck = position.units.get(&unit) == Some(&hex);
        require!(struck, "13.9", "{unit} is not in {}", self.land.map.label(hex));
        self.lose_steps(position, &[unit], table);
        position.pending.extend((steps > 1).then(|| Step::Blast { hex, steps: steps - 1 }));
        Ok(())
    }

    /// A blast on a lone unit, or one that leaves nobody.
    pub(crate) fn blast_unasked(
        &self,
        position: &mut Position,
        hex: Hex,
        steps: u32,
        table: &mut Tabletop<'_>,
    ) {
        let stack = ids(&self.field(position).stack(hex));
        match steps {
            0 => {}
            1 => self.lose_steps(position, &stack, table),
            _ => self.eliminate(position, &stack, table),
        }
    }

    /// 13.9, 13.10, 13.13.
    pub(crate) fn answer_nuclear_strike(
        &self,
        position: &mut Position,
        modifier: u32,
        table: &mut Tabletop<'_>,
    ) {
        self.check_mipps(position, MippCause::NuclearStrike, Vec::new(), table);
        let roll = table.roll(Die::six("response").favouring(Camp::Coalition, Better::High));
        let strategic = roll.saturating_add(modifier) >= 6;
        let response = if strategic { Response::Strategic } else { Response::Tactical };
        table.rule(Escalation::Response { roll, modifier, response }.into());
        position.nuclear_response = Some(response);
        match response {
            Response::Strategic => self.end_game(position, table),
            _ => position.pending.push(Step::MassiveResponse),
        }
    }
}
