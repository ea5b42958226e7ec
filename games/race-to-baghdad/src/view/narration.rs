//! Rulings in words.

use crate::rules::chaos::Chaos;
use crate::rules::charts::{Firer, MissionResult};
use crate::rules::counters::Asset;
use crate::rules::fog::Secrets;
use crate::rules::moves::{Means, Move, Work};
use crate::rules::position::{Cause, Phase, Position};
use crate::rules::rulings::{EdgeRoll, Mission, Reason, Ruling, Upshot};
use crate::rules::spaces::Bridge;
use crate::rules::victory::Ending;
use crate::{CENTCOM, RaceToBaghdad, Viewpoint};
use fieldpost_rules::words::{Score, count, join, list};
use fieldpost_rules::{Briefing, Gist, Id, Narrator, Order, Preview, Section, UnitId, working};

fn reason_words(reason: Reason) -> &'static str {
    match reason {
        Reason::Politics => "for the politics of the war",
        Reason::Spending => "spent",
        Reason::Kills => "for Iraqi losses",
        Reason::Casualties => "for casualties",
        Reason::Overkill => "for overkill",
        Reason::Withdrawal => "for withdrawing",
        Reason::Mission => "for a mission gone wrong",
        Reason::Capture => "for the capture",
        Reason::Chaos => "for the event",
        Reason::ProtractedWar => "for a long war",
        Reason::Control => "for the space",
        Reason::Reckoning => "in the final count",
    }
}

pub fn gait_words(by: Means) -> &'static str {
    match by {
        Means::Ground => "moves",
        Means::Administrative => "drives through the rear area",
        Means::Naval => "sails",
        Means::Amphibious => "makes an amphibious move",
        Means::Air => "flies",
    }
}

pub fn work_words(work: Work) -> &'static str {
    match work {
        Work::Mobility => "speed the units there",
        Work::Assault => "support the assault",
        Work::Bridge => "repair a bridge",
    }
}

fn chaos_words(marker: Chaos) -> &'static str {
    match marker {
        Chaos::BaghdadBob => "the information minister goes on the air",
        Chaos::BlowBridges => "charges are set at every unguarded bridge",
        Chaos::BlowOilFields => "saboteurs go for every unguarded oilfield",
        Chaos::CounterattackA | Chaos::CounterattackB => "a counterattack is ordered",
        Chaos::IraqisDigIn => "from now on, attacks on cities are at half strength",
        Chaos::Rioting => "order breaks down in the towns and cities that you occupy",
        Chaos::SaddamFedayeen => "irregulars gather in the strongholds that you occupy",
        Chaos::SaddamHusseinProclamation => "Saddam addresses the nation",
        Chaos::Sandstorm => "the next turn is lost",
        Chaos::ScudAttacks => "Scud targets count double at the end",
        Chaos::WmdAttacks => "WMD targets count double at the end",
    }
}

fn edge_words(EdgeRoll { roll, bonus }: EdgeRoll) -> String {
    if bonus == 0 { roll.to_string() } else { format!("{roll}+{bonus}") }
}

pub fn dice_words(dice: u32) -> String {
    if dice == 1 { "1 die".to_owned() } else { format!("{dice} dice") }
}

impl RaceToBaghdad {
    fn at(&self, place: &Id) -> &str {
        self.theater.map.name(*place)
    }

    pub(crate) fn way(&self, path: &[Id]) -> String {
        match path.split_last() {
            Some((end, [])) => self.at(end).to_owned(),
            Some((end, by)) => {
                format!("{} by way of {}", self.at(end), list(by.iter().map(|one| self.at(one))))
            }
            None => "nowhere".to_owned(),
        }
    }

    pub(crate) fn bridge_words(&self, Bridge([one, other]): &Bridge) -> String {
        format!("{}–{}", self.at(one), self.at(other))
    }

    pub(crate) fn iraqi_words(&self, id: &UnitId) -> String {
        self.counters.iraqis.get(id).map_or(id.to_string(), |one| {
            format!("{id} ({}{})", one.strength, if one.is_asymmetric() { "+" } else { "" })
        })
    }

    fn iraqis_words(&self, units: &[UnitId]) -> String {
        list(units.iter().map(|id| self.iraqi_words(id)))
    }

    pub(crate) fn target_words(&self, id: &Id) -> String {
        self.counters
            .targets
            .get(id)
            .map_or(id.to_string(), |one| format!("{} ({} VP)", one.name, one.vp))
    }

    fn tell_mission(
        &self,
        mission: Mission,
        asset: Asset,
        place: Option<Id>,
        roll: u32,
        result: MissionResult,
    ) -> String {
        let place = place.as_ref().map_or("", |place| self.at(place));
        let what = match mission {
            Mission::JointStrike => format!("Joint strike ({})", asset.noun()),
            Mission::Isr => format!("ISR over {place}"),
            Mission::Guerrillas => format!("SOF mission to raise Peshmerga in {place}"),
            Mission::Capture => format!("SOF raid on the target in {place}"),
        };
        let how = match result {
            MissionResult { success: true, .. } => "success",
            MissionResult { penalty: 1.., lost: false, .. } => "collateral damage",
            _ => "no effect",
        };
        let loss =
            if result.lost { format!(", and the {} is lost", asset.noun()) } else { String::new() };
        let table = self.charts.missions.of(mission);
        let faces = working::faces(|face| table.read(face).success);
        format!("{what}, needing {faces}, rolls {roll}: {how}{loss}.")
    }

    fn tell_battle(
        &self,
        place: &Id,
        cause: Cause,
        centcom: &[UnitId],
        iraqis: &[UnitId],
    ) -> String {
        let what = match cause {
            Cause::Attack => "Attack on",
            Cause::RollingAttack => "Rolling attack on",
            Cause::Ambush => "Ambush in",
            Cause::Counterattack => "Counterattack on",
            Cause::Fedayeen => "Fedayeen attack in",
        };
        let enemy = if iraqis.is_empty() {
            String::new()
        } else {
            format!(" against {}", self.iraqis_words(iraqis))
        };
        format!("{what} {}: {}{enemy}.", self.at(place), list(centcom))
    }

    fn tell_fire(&self, firer: Firer, strength: u32, rolls: &[u32], hits: u32) -> String {
        let who = match firer {
            Firer::Air => "The air strikes roll",
            Firer::Centcom => "CENTCOM fires",
            Firer::Iraq => "Iraq fires",
        };
        let dice = rolls.len() as u32;
        let of = if dice < strength { format!(" of {strength}") } else { String::new() };
        let (rolls, faces) = (join(rolls, " "), self.hitting_faces(firer));
        format!(
            "  {who} {}{of} [{rolls}], hitting on {faces}: {}.",
            dice_words(dice),
            count(hits, "hit")
        )
    }

    /// The set-up, purchases, missions and moves.
    fn operations_line(&self, ruling: &Ruling) -> Option<String> {
        Some(match ruling {
            Ruling::Politics { roll } => format!("The die for the starting points is {roll}."),
            Ruling::IraqDeployed { face_down, targets } => {
                format!(
                    "Iraq sets up {} and {}, all face down.",
                    count(face_down, "unit"),
                    count(targets, "target")
                )
            }
            Ruling::Ansar { unit, roll, at } => {
                format!("Die {roll}: {} holds {}.", self.iraqi_words(unit), self.at(at))
            }
            Ruling::Badr { roll, at, friendly, .. } => {
                let side = if *friendly { "CENTCOM" } else { "Iraq" };
                format!("Die {roll}: the Badr Brigade, in {}, sides with {side}.", self.at(at))
            }
            Ruling::Activation { base, roll, level } => {
                format!("Die {roll}: {} is {level}.", self.at(base))
            }
            Ruling::Deployed { unit, at } => format!("{unit} sets up in {}.", self.at(at)),
            Ruling::Mobilized { unit, at } => format!("{unit} enters play in {}.", self.at(at)),
            Ruling::Refitted { unit } => format!("{unit} is refitted."),
            Ruling::Bought { asset, count: number } => {
                format!("CENTCOM buys {}.", count(number, asset.noun()))
            }
            Ruling::Turn { turn } => format!("# Turn {turn}"),
            Ruling::Points { reason, change, total } => {
                format!("  {change:+} VP {}, making {total}.", reason_words(*reason))
            }
            Ruling::Control { place, gained } => {
                format!(
                    "CENTCOM {} control of {}.",
                    if *gained { "takes" } else { "loses" },
                    self.at(place)
                )
            }
            Ruling::Command { level, rose, .. } => {
                format!("  Iraqi C2 {} to {level}.", if *rose { "rises" } else { "falls" })
            }
            Ruling::Mission { mission, asset, place, roll, result } => {
                self.tell_mission(*mission, *asset, *place, *roll, *result)
            }
            Ruling::Revealed { place, units } => {
                format!("  Found in {}: {}.", self.at(place), self.iraqis_words(units))
            }
            Ruling::Deception { place, .. } => {
                format!("  A unit in {} proves to be a deception.", self.at(place))
            }
            Ruling::TargetFound { place, target } => {
                format!("  The target in {} is {}.", self.at(place), self.target_words(target))
            }
            Ruling::Ambush { place, sprung: true } => {
                format!("  The target in {} is an ambush!", self.at(place))
            }
            Ruling::Ambush { place, .. } => {
                format!("  An ambush in {} is exposed, and comes to nothing.", self.at(place))
            }
            Ruling::Captured { target, .. } => {
                format!("  Captured: {}.", self.target_words(target))
            }
            Ruling::Engineer { at, work } => {
                format!("Engineers go to {} to {}.", self.at(at), work_words(*work))
            }
            Ruling::Repaired { bridge } => {
                format!("The {} bridge is open again.", self.bridge_words(bridge))
            }
            Ruling::Unsupported { units } => format!("Out of support: {}.", list(units)),
            Ruling::Moved { unit, by, from, path, halted } => {
                let end = if *halted { ", where it is halted" } else { "" };
                format!(
                    "{unit} {} from {} to {}{end}.",
                    gait_words(*by),
                    self.at(from),
                    self.way(path)
                )
            }
            _ => return None,
        })
    }

    /// A battle, and what follows from it.
    fn battle_line(&self, ruling: &Ruling) -> Option<String> {
        Some(match ruling {
            Ruling::Battle { place, cause, centcom, iraqis } => {
                self.tell_battle(place, *cause, centcom, iraqis)
            }
            Ruling::Reinforced { units, decoys, .. } => {
                let real = units.iter().map(|id| self.iraqi_words(id));
                let decoys = (!decoys.is_empty()).then(|| count(decoys.len(), "deception"));
                format!("  From the bin, Iraq draws {}.", list(real.chain(decoys)))
            }
            Ruling::Edge { round, iraq, centcom, first } => {
                let side = if *first == Firer::Iraq { "Iraq" } else { "CENTCOM" };
                let (iraq, centcom) = (edge_words(*iraq), edge_words(*centcom));
                format!(
                    "  Round {round}: Iraq rolls {iraq} and CENTCOM {centcom}, so {side} has the edge."
                )
            }
            Ruling::Fire { firer, strength, rolls, hits } => {
                self.tell_fire(*firer, *strength, rolls, *hits)
            }
            Ruling::Destroyed { units } => format!("  Iraq loses {}.", list(units)),
            Ruling::Reduced { unit } => format!("  {unit} is reduced."),
            Ruling::Eliminated { unit, trapped } => {
                format!(
                    "  {unit} is eliminated{}.",
                    if *trapped { ", having nowhere to go" } else { "" }
                )
            }
            Ruling::BattleOver { place, result } => match result {
                Upshot::Won => format!("  CENTCOM wins the battle for {}.", self.at(place)),
                Upshot::Lost => format!("  Iraq wins the battle for {}.", self.at(place)),
                Upshot::Draw => format!("  The battle for {} is a draw.", self.at(place)),
                Upshot::Withdrew => {
                    format!("  CENTCOM breaks off the battle for {}.", self.at(place))
                }
            },
            Ruling::Withdrew { units, from, to, overstacked } => {
                let why = if *overstacked { ", which is overfull," } else { "" };
                format!(
                    "Withdrawal from {}{why} to {}: {}.",
                    self.at(from),
                    self.at(to),
                    list(units)
                )
            }
            Ruling::Pursued { units, path, .. } => {
                format!("Pursuit to {}: {}.", self.way(path), list(units))
            }
            Ruling::Displaced { unit, to, severed, .. } => {
                let why =
                    if *severed { "its supply line is cut" } else { "the enemy has reached it" };
                format!("{unit} falls back to {}: {why}.", self.at(to))
            }
            _ => return None,
        })
    }

    fn line(&self, ruling: &Ruling) -> Option<String> {
        Some(match ruling {
            Ruling::Politics { .. }
            | Ruling::IraqDeployed { .. }
            | Ruling::Ansar { .. }
            | Ruling::Badr { .. }
            | Ruling::Activation { .. }
            | Ruling::Deployed { .. }
            | Ruling::Mobilized { .. }
            | Ruling::Refitted { .. }
            | Ruling::Bought { .. }
            | Ruling::Turn { .. }
            | Ruling::Points { .. }
            | Ruling::Control { .. }
            | Ruling::Command { .. }
            | Ruling::Mission { .. }
            | Ruling::Revealed { .. }
            | Ruling::Deception { .. }
            | Ruling::TargetFound { .. }
            | Ruling::Ambush { .. }
            | Ruling::Captured { .. }
            | Ruling::Engineer { .. }
            | Ruling::Repaired { .. }
            | Ruling::Unsupported { .. }
            | Ruling::Moved { .. } => return self.operations_line(ruling),
            Ruling::Battle { .. }
            | Ruling::Reinforced { .. }
            | Ruling::Edge { .. }
            | Ruling::Fire { .. }
            | Ruling::Destroyed { .. }
            | Ruling::Reduced { .. }
            | Ruling::Eliminated { .. }
            | Ruling::BattleOver { .. }
            | Ruling::Withdrew { .. }
            | Ruling::Pursued { .. }
            | Ruling::Displaced { .. } => return self.battle_line(ruling),
            Ruling::Chaos { marker, roll } => {
                let die = roll.map(|roll| format!(", die {roll}")).unwrap_or_default();
                format!("Chaos marker {marker}{die}: {}.", chaos_words(*marker))
            }
            Ruling::Demolition { bridge, roll, blown } => {
                let fate = if *blown { "is blown" } else { "stands" };
                format!("  Die {roll}: the {} bridge {fate}.", self.bridge_words(bridge))
            }
            Ruling::Sabotage { place, roll, burning } => {
                format!(
                    "  Die {roll}: {} {}.",
                    self.at(place),
                    if *burning { "is set alight" } else { "is spared" }
                )
            }
            Ruling::Counterattack { number } => {
                format!(
                    "Iraq counterattacks: each unit next to yours moves on a die of {number} or less."
                )
            }
            Ruling::Roused { unit, from, roll, active, to } => {
                let deed = match to {
                    Some(to) => format!("moves to {}", self.at(to)),
                    None if *active => "is activated, but has nowhere to go".to_owned(),
                    None => "stays".to_owned(),
                };
                format!("  Die {roll}: {unit} in {} {deed}.", self.at(from))
            }
            Ruling::Fedayeen { place, roll, rises } => {
                format!(
                    "Fedayeen in {}, die {roll}: {}.",
                    self.at(place),
                    if *rises { "they rise" } else { "all is quiet" }
                )
            }
            Ruling::ProtractedWar { roll } => format!("The war drags on: die {roll}."),
            Ruling::TurnLost { turn } => format!("Turn {turn} is lost to the sandstorm."),
            Ruling::Oilfield { place, points } => {
                format!("The oilfield at {} counts {points:+}.", self.at(place))
            }
            Ruling::TargetScored { target, captured, points } => {
                let how =
                    if *captured { "was captured, and counts again" } else { "is still at large" };
                format!("{} {how}: {points:+}.", self.target_words(target))
            }
            Ruling::Unpicked { targets } => {
                let named = targets.iter().filter_map(|id| self.counters.targets.get(id));
                format!(
                    "The targets that were never on the map: {}.",
                    list(named.map(|one| &one.name))
                )
            }
            Ruling::GameOver { ending, vp, grade } => match ending {
                Ending::Collapse => {
                    "The victory points have run out, and the war is lost.".to_owned()
                }
                Ending::Declared => {
                    format!("CENTCOM declares the campaign over, at {vp} VP: a {grade}.")
                }
                Ending::Time => format!("Time is up, at {vp} VP: a {grade}."),
            },
        })
    }
}

impl Narrator for RaceToBaghdad {
    const TELLS_FROM_POSITION: bool = true;

    fn moment(&self, position: &Position) -> String {
        self.field(position).moment()
    }

    fn tell(&self, ruling: &Ruling) -> Vec<String> {
        self.line(ruling).into_iter().collect()
    }

    fn tell_from(&self, position: &Position, ruling: &Ruling) -> Vec<String> {
        let (field, total) = (self.field(position), |edge: &EdgeRoll| edge.roll + edge.bonus);
        let working = match ruling {
            Ruling::Fire { firer, strength, .. } => {
                Vec::from_iter(field.strength_line(*firer, *strength))
            }
            Ruling::Edge { iraq, centcom, .. } => field.edge_lines(total(iraq) == total(centcom)),
            _ => Vec::new(),
        };
        self.line(ruling)
            .into_iter()
            .chain(working.iter().map(|line| format!("  {line}")))
            .collect()
    }

    fn gist(&self, ruling: &Ruling) -> Option<Gist> {
        let own = || "CENTCOM".to_owned();
        Some(match *ruling {
            Ruling::BattleOver { ref place, result } => {
                let result = match result {
                    Upshot::Won => "CENTCOM wins",
                    Upshot::Lost => "Iraq wins",
                    Upshot::Draw => "a draw",
                    Upshot::Withdrew => "CENTCOM breaks off",
                };
                Gist::Battle { place: self.at(place).to_owned(), result: result.to_owned() }
            }
            Ruling::Destroyed { ref units } => {
                Gist::Eliminated { whose: "Iraq".to_owned(), units: units.clone() }
            }
            Ruling::Eliminated { unit, .. } => Gist::Eliminated { whose: own(), units: vec![unit] },
            Ruling::Reduced { unit } => Gist::Reduced { whose: own(), units: vec![unit] },
            Ruling::Moved { unit, ref path, halted: false, .. } => {
                Gist::went("Moves", &[unit], self.at(path.last()?))
            }
            Ruling::Deployed { unit, ref at } => {
                Gist::routine("Set up", &[unit], format!("in {}", self.at(at)))
            }
            _ => return None,
        })
    }

    fn score(&self, position: &Position) -> Score {
        let held = position.controlled.iter().map(|place| (*place, CENTCOM));
        Score::of(self, position, &["vp", "c2"], held)
    }

    fn veil(&self, before: Viewpoint<'_>, rehearsed: Viewpoint<'_>) -> (Position, Secrets) {
        (self.field(rehearsed.position).veiled(before.position), Secrets::default())
    }

    fn preview_order(&self, seat: Viewpoint<'_>, order: &Order, play: &Move) -> Option<Preview> {
        let Move::Fight { place } = *play else { return None };
        (seat.position.phase == Phase::Combat)
            .then(|| self.field(seat.position).battle_prospects(place, order))
    }

    fn preview(&self, seat: Viewpoint<'_>, play: &Move) -> Vec<String> {
        self.field(seat.position).preview(play)
    }

    fn forgone(&self, seat: Viewpoint<'_>, play: &Move) -> Option<String> {
        self.field(seat.position).forgone(play)
    }

    fn survey(&self, position: &Position, _known: &Secrets) -> Vec<Section> {
        self.field(position).survey()
    }

    fn briefing(&self, seat: Viewpoint<'_>) -> Briefing {
        self.field(seat.position).briefing()
    }
}
