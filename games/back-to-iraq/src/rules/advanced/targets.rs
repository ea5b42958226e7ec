//! Strategic Targets on the map: what they do, and how they are found and lost
//! (AG 1.2 to AG 1.4, AG 1.6).

use serde::{Deserialize, Serialize};

use crate::rules::advanced::rulings::{Operation, Sway};
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::position::Position;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Dice, Die, Fault, SortedMap, SortedSet, chance};

/// A kind of Strategic Target.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumString,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Target {
    /// Face up, it costs the Coalition one airstrike a turn.
    AirDefense,
    /// Iraqi units advance after combat only while one is on the map.
    #[strum(serialize = "c4i")]
    C4i,
    /// A decoy, worth a MIPP if it is bombed.
    Deception,
    /// Worth a die of MIPPs if bombed, and costs as many if rescued.
    Hostages,
    /// Face up, it adds 1 to the die of each MIPP check.
    Infowar,
    /// Face up in a city, it is a supply source.
    Infrastructure,
    /// Launches one SCUD attack a turn.
    Ssm,
    /// Brings an Al-Nida unit.
    TerroristBase,
    /// Once revealed, it may hinder Militant movement and supply.
    Uprising,
    /// Worth two dice of MIPPs if it survives.
    Wmd,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::AirDefense => "Air Defense Command",
            Self::C4i => "C4I Node",
            Self::Deception => "Deception",
            Self::Hostages => "Hostages",
            Self::Infowar => "InfoWar Facility",
            Self::Infrastructure => "Infrastructure",
            Self::Ssm => "SSM site",
            Self::TerroristBase => "Terrorist Base",
            Self::Uprising => "Uprising",
            Self::Wmd => "WMD",
        }
    }

    /// Those that the Coalition earns a city by destroying (AG 1.6).
    fn is_war_aim(self) -> bool {
        matches!(self, Self::TerroristBase | Self::Wmd)
    }
}

/// What everyone knows of the markers. One never moves, so its hex is its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Targets {
    pub face_down: SortedSet<Hex>,
    pub face_up: SortedMap<Hex, Target>,
    /// Face-up markers that do nothing until the next reconstitution ends (AG 5.6).
    pub neutralized: SortedSet<Hex>,
    pub removed: SortedMap<Hex, Target>,
    /// Markers that were destroyed face down (AG 1.4).
    pub removed_unseen: SortedSet<Hex>,
}

impl Targets {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The face-up markers of a kind that are doing their work.
    pub fn working(&self, kind: Target) -> impl Iterator<Item = Hex> {
        let of_kind = self.face_up.iter().filter(move |(_, target)| **target == kind);
        of_kind.map(|(hex, _)| *hex).filter(|hex| !self.neutralized.contains(hex))
    }

    /// Whether a hex has a marker that may be attacked. An Uprising, once seen, may not.
    pub fn can_be_attacked(&self, hex: Hex) -> bool {
        self.face_down.contains(&hex)
            || self.face_up.get(&hex).is_some_and(|target| *target != Target::Uprising)
    }

    /// Whether a hex is in or next to an Uprising.
    pub fn in_revolt(&self, hex: Hex) -> bool {
        self.working(Target::Uprising).any(|rising| rising.distance(hex) <= 1)
    }

    /// Whether it is plain that there were Terrorist Bases or WMD, and that all are gone (AG 1.6).
    pub fn war_aims_met(&self) -> bool {
        self.face_down.is_empty()
            && !self.face_up.values().any(|target| target.is_war_aim())
            && self.removed.values().any(|target| target.is_war_aim())
    }

    pub fn unseen(&self) -> impl Iterator<Item = Hex> {
        self.face_down
            .iter()
            .chain(&self.removed_unseen)
            .copied()
            .collect::<SortedSet<_>>()
            .into_iter()
    }
}

/// What only the Militant side knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// Each marker that is face down, on the map or off it.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub targets: SortedMap<Hex, Target>,
    /// The turn on which each face-down SSM site last fired.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub fired: SortedMap<Hex, u32>,
}

impl Field<'_> {
    /// The face-down markers that may be of a kind, as far as the reader knows.
    pub fn may_be(&self, kind: Target) -> impl Iterator<Item = Hex> {
        let fits =
            move |hex: &Hex| self.known.is_none_or(|known| known.targets.get(hex) == Some(&kind));
        self.position.targets.face_down.iter().copied().filter(fits)
    }

    pub fn may_have_node(&self) -> bool {
        self.position.targets.working(Target::C4i).chain(self.may_be(Target::C4i)).next().is_some()
    }

    /// A face-down marker, if the reader knows what it is.
    pub fn known_target(&self, hex: Hex) -> Option<Target> {
        self.known?.targets.get(&hex).copied()
    }

    /// AG 1.3.
    fn check_reveal(&self, hex: Hex) -> Result<(), Fault> {
        let hidden = self.position.targets.face_down.contains(&hex);
        require!(hidden, "AG 1.3", "there is no face-down marker in {}", self.label(hex));
        Ok(())
    }
}

impl Position {
    /// Turns a face-down marker up if `shows` says so of its kind.
    fn turn_up_if(&mut self, hex: Hex, shows: impl Fn(Target) -> bool, table: &mut Tabletop<'_>) {
        if !self.targets.face_down.contains(&hex) {
            return;
        }
        let seen = table.disclose("strategic-target", |secrets, _| {
            let target = secrets.targets.get(&hex).copied().filter(|target| shows(*target))?;
            secrets.targets.remove(&hex).and(Some(target))
        });
        if let Some(target) = seen {
            self.targets.face_down.remove(&hex);
            self.targets.face_up.insert(hex, target);
            table.rule(Operation::Revealed { hex, target }.into());
        }
    }

    /// Turns a face-down marker up, with what the chart says must follow.
    pub fn turn_up(&mut self, hex: Hex, table: &mut Tabletop<'_>) {
        if !self.targets.face_down.contains(&hex) {
            return;
        }
        self.turn_up_if(hex, |_| true, table);
        let stays = match self.targets.face_up.get(&hex) {
            Some(Target::Deception) => false,
            Some(Target::Uprising) => {
                let roll = table.roll(Die::six("uprising").favouring(Camp::Militant, Better::Low));
                table.rule(Operation::Uprising { hex, roll, spreads: roll >= 4 }.into());
                roll >= 4
            }
            _ => true,
        };
        if !stays {
            self.remove_target(hex, table);
        }
    }

    /// Takes a marker off the map, with whichever face it shows.
    pub fn remove_target(&mut self, hex: Hex, table: &mut Tabletop<'_>) {
        let targets = &mut self.targets;
        let target = targets.face_up.remove(&hex);
        match target {
            Some(target) => drop(targets.removed.insert(hex, target)),
            None if targets.face_down.remove(&hex) => drop(targets.removed_unseen.insert(hex)),
            None => return,
        }
        targets.neutralized.remove(&hex);
        table.rule(Operation::TargetRemoved { hex, target }.into());
    }

    /// A Coalition unit has entered the hex (AG 1.4).
    pub fn overrun_target(&mut self, hex: Hex, table: &mut Tabletop<'_>) {
        self.turn_up(hex, table);
        if self.targets.can_be_attacked(hex) {
            self.remove_target(hex, table);
        }
    }

    /// Bombs have fallen on the hex. Only a Deception, and Hostages that are hit, show themselves.
    pub fn bomb_target(&mut self, hex: Hex, hit: bool, table: &mut Tabletop<'_>) {
        let shows = |target| target == Target::Deception || hit && target == Target::Hostages;
        self.turn_up_if(hex, shows, table);
        match self.targets.face_up.get(&hex) {
            Some(Target::Deception) => {
                self.remove_target(hex, table);
                self.sway(Sway::DeceptionBombed, Vec::new(), 1, table);
            }
            Some(Target::Hostages) if hit => {
                self.remove_target(hex, table);
                self.sway_by_dice(Sway::HostagesKilled, table);
            }
            _ if hit && self.targets.can_be_attacked(hex) => self.remove_target(hex, table),
            _ => {}
        }
    }

    /// Shows every marker as the game ends (AG 1.4).
    pub fn unveil_targets(&mut self, table: &mut Tabletop<'_>) {
        if self.targets.unseen().next().is_none() {
            return;
        }
        let all = table.disclose("strategic-targets", |secrets, _| std::mem::take(secrets).targets);
        let among = |hexes: SortedSet<Hex>| -> SortedMap<Hex, Target> {
            hexes.into_iter().filter_map(|hex| Some((hex, *all.get(&hex)?))).collect()
        };
        let surviving = among(std::mem::take(&mut self.targets.face_down));
        let destroyed = among(std::mem::take(&mut self.targets.removed_unseen));
        self.targets.face_up.extend(&surviving);
        self.targets.removed.extend(&destroyed);
        table.rule(Operation::Unveiled { surviving, destroyed }.into());
    }

    /// AG 1.6.
    pub fn score_weapons(&mut self, table: &mut Tabletop<'_>) {
        for _ in 0..self.targets.working(Target::Wmd).count() {
            self.sway_by_dice(Sway::WeaponsSurvive, table);
        }
    }
}

impl BackToIraq {
    /// The Militant side shows a marker of its own accord (AG 1.4).
    pub(crate) fn reveal(
        &self,
        position: &mut Position,
        hex: Hex,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_reveal(hex)?;
        position.turn_up(hex, table);
        Ok(())
    }

    /// What is known, with a marker drawn from the rest of the mix for each that is not.
    pub(crate) fn imagine_targets(
        &self,
        targets: &Targets,
        known: &Secrets,
        dice: &mut dyn Dice,
    ) -> Secrets {
        let seen = [&targets.face_up, &targets.removed, &known.targets];
        let seen: Vec<Target> = seen.into_iter().flat_map(SortedMap::values).copied().collect();
        let (mut pool, mut secrets) = (self.kit.markers.without(&seen), known.clone());
        for hex in targets.unseen().filter(|hex| !known.targets.contains_key(hex)) {
            let drawn = chance::draw(&mut pool, |size| dice.face(Die::of(size, "target")));
            secrets.targets.extend(drawn.map(|target| (hex, target)));
        }
        secrets
    }
}
