//! What a move will do, and what a default gives up, for `check`.

use crate::rules::combat::{Arena, Battle};
use crate::rules::counters::Camp;
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::position::Phase;
use crate::rules::rulings::Ruling;
use crate::rules::special_operations::{Mission, MissionResult};
use crate::{DesertOneWar, Secrets, Tabletop, Viewpoint};
use fieldpost_rules::board::Hex;
use fieldpost_rules::chance::Loaded;
use fieldpost_rules::words::{agree, list};
use fieldpost_rules::working;
use fieldpost_rules::{Narrator, Rules, UnitId};

impl DesertOneWar {
    pub(crate) fn foretell(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        let field = self.view(seat);
        if let Some(Ok(battle)) = field.battle_of(play) {
            return field.prospects(&battle);
        }
        match play {
            Move::Pass if Due::of(seat.position) != Due::Phase(Phase::Basing) => Vec::new(),
            Move::Reveal { marker } => vec![format!("{marker} is turned up.")],
            Move::Place { units, hex } => {
                self.tell(&Ruling::Placed { units: units.clone(), hex: *hex })
            }
            // What is left can be tried on a copy, and told as far as its first die.
            _ => {
                let mut dice = Loaded { side: Camp::Allied.into(), lucky: true };
                let (mut table, mut position) =
                    (Tabletop::scratch(&mut dice), seat.position.clone());
                let made = self.play(&mut position, play, &mut table).is_ok();
                let certain = |ruling: &&Ruling| {
                    made && !matches!(
                        ruling,
                        Ruling::Revealed { .. } | Ruling::MarkerRemoved { .. }
                    )
                };
                let mut lines: Vec<String> =
                    table.unrolled().filter(certain).flat_map(|ruling| self.tell(ruling)).collect();
                if let Move::Insert { raid } = play {
                    lines.extend(field.mission_working(raid.mission, raid.hex));
                    lines.push(field.mission_prospects(raid.mission, raid.hex));
                }
                lines
            }
        }
    }
}

impl Field<'_> {
    /// A battle that has not been rolled for, with the result of each die.
    pub fn prospects(&self, battle: &Battle) -> Vec<String> {
        let assessment = self.assess(battle);
        let mut lines = self.game.battle_lines(&assessment);
        lines.push(format!("  Column {}", assessment.column));
        lines.extend(working::chances((1..=6).map(|die| self.game.outcome(&assessment, die))));
        lines.extend(self.untried_words(battle));
        let is_face_down = matches!(self.marker_at(battle.hex), Some((_, None)));
        if is_face_down && battle.arena != Arena::Air && self.has_iranians(&battle.defenders) {
            lines.push(
                "  The face-down marker there may yet shift this 1 column left (18.3)".to_owned(),
            );
        }
        lines
    }

    /// What untried guerrillas could make of a battle's column (24.1).
    fn untried_words(&self, battle: &Battle) -> Option<String> {
        let all = battle.attackers.iter().chain(&battle.defenders);
        let untried: Vec<UnitId> = all.copied().filter(|id| self.is_untried(*id)).collect();
        let unseen = |id| self.game.strengths_left(id, self.position, Secrets::NONE).into_iter();
        untried.first().filter(|_| battle.arena != Arena::Air)?;
        let [worst, best] = [false, true].map(|favours_attack| {
            let mut position = self.position.clone();
            for &id in &untried {
                let is_strong = battle.attackers.contains(&id) == favours_attack;
                let strength = if is_strong { unseen(id).max() } else { unseen(id).min() };
                position.tried.extend(strength.map(|strength| (id, strength)));
            }
            self.game.field(&position).assess(battle).column
        });
        let range = match worst == best {
            true => format!("The column is {best} whatever is found"),
            false => format!("The column may be from {worst} to {best}"),
        };
        let untried = agree(&untried, "is", "are");
        Some(format!("  {untried} untried, and counted here at the mean (24.1). {range}"))
    }

    /// Each modifier of a mission's die, and the totals that matter (19.4).
    pub fn mission_working(&self, mission: Mission, hex: Hex) -> Vec<String> {
        let causes =
            ["the kind of mission", "enemy ground units there", "Allied ground units within a hex"];
        let modifiers = self.mission_modifiers(mission, hex).into_iter().zip(causes);
        let line = |(by, why): (Option<i8>, _)| {
            Some(format!("  {:+} for {why}", by.filter(|by| *by != 0)?))
        };
        let table = &self.game.charts.sof;
        let (success, debacle) = (table.success_at_least, table.debacle_at_most);
        let bounds =
            format!("  A total of {success} or more succeeds; {debacle} or less is a debacle");
        modifiers.filter_map(line).chain([bounds]).collect()
    }

    fn mission_prospects(&self, mission: Mission, hex: Hex) -> String {
        let modifier = self.mission_modifier(mission, hex);
        let chances =
            |wanted| (1..=6).filter(|roll| self.mission_result(*roll, modifier) == wanted).count();
        format!(
            "  {} in 6 to succeed, {} in 6 of a debacle.",
            chances(MissionResult::Success),
            chances(MissionResult::Debacle)
        )
    }

    /// What ending a phase now would cost.
    pub fn loose_ends(&self, phase: Phase) -> Option<String> {
        let side = self.position.side;
        let warn = |units: Vec<UnitId>, what: &str| {
            (!units.is_empty()).then(|| format!("{what}: {}", list(units)))
        };
        let places = |hexes: Vec<Hex>, what: &str| {
            (!hexes.is_empty())
                .then(|| format!("{what} {}", list(hexes.into_iter().map(|hex| self.label(hex)))))
        };
        let starved = || {
            warn(ids(&self.unsupported()), "these are out of support, and will roll for attrition")
        };
        let own_overstacks = || {
            self.overstacked()
                .into_iter()
                .filter(|(_, camp)| *camp == side)
                .map(|(hex, _)| hex)
                .collect()
        };
        let stacking_is_next = phase == Phase::Amphibious
            || phase == Phase::Movement && !self.has_phase(Phase::Amphibious);
        match phase {
            Phase::Basing => {
                let stranded = self.aloft(side).filter(|piece| self.bases_for(piece).is_empty());
                warn(
                    stranded.map(|piece| piece.id).collect(),
                    "these have no base in range, and will be lost",
                )
            }
            Phase::Reinforcement => {
                let waiting = self.reserve(side).filter(|one| !one.nation.is_expeditionary());
                let unplaced = warn(
                    waiting.map(|one| one.id).collect(),
                    "these reinforcements stay off the map",
                );
                let warnings: Vec<_> = unplaced
                    .into_iter()
                    .chain((!self.has_phase(Phase::Supply)).then(starved).flatten())
                    .collect();
                (!warnings.is_empty()).then(|| warnings.join("; "))
            }
            Phase::Supply => starved(),
            Phase::AirStrikes => {
                let spared =
                    self.targets().into_iter().filter(|hex| !self.able_to_strike(*hex).is_empty());
                places(spared.collect(), "your aircraft make no strike on")
            }
            _ if stacking_is_next => {
                places(own_overstacks(), "you will lose units to overstacking in")
            }
            Phase::Combat => {
                let afloat =
                    self.own().filter(|piece| piece.is_ground() && self.site(piece.hex).is_sea());
                let missed = self.position.attacked.is_empty()
                    && self.targets().iter().any(|hex| !self.able_to_attack(*hex).is_empty());
                warn(
                    afloat.map(|piece| piece.id).collect(),
                    "these are still at sea, and will be lost",
                )
                .or(missed.then(|| "this ends your turn with no ground attacks".to_owned()))
            }
            _ => None,
        }
    }
}
