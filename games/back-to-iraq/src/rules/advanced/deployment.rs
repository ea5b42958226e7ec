//! What the Advanced Game adds to the Militant set-up: Strategic Targets and Al-Qaeda
//! (AG 1.1, AG 3.11, AG 5.4).

use serde::{Deserialize, Serialize};

use crate::rules::advanced::rulings::Operation;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::{Camp, Counter, Nation, Size};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::position::{Phase, Position};
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::join;
use fieldpost_rules::{Better, Die, Fault, SortedMap, SortedSet, Sorting, UnitId};

const RULE: &str = "AG 1.1";
/// AG 3.11.
const MOST_AL_NIDA: usize = 2;

/// A marker that the Militant side chooses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub target: Target,
    /// Absent if the referee is to deal it to one of the places, unseen.
    pub hex: Option<Hex>,
}

impl Field<'_> {
    pub fn targets_are_due(&self) -> bool {
        self.game.options.advanced
            && self.position.phase == Phase::MilitantSetUp
            && self.position.targets.is_empty()
    }

    pub fn check_site(&self, hex: Hex) -> Result<(), Fault> {
        let (game, place) = (self.game, self.label(hex));
        require!(self.place(hex).is_some(), RULE, "{place} is neither a town nor a city");
        let country = game.land.country(hex);
        let open = matches!(country, Country::Iraq | Country::Iran) && !game.is_neutral(hex);
        require!(open, RULE, "{place} is in {country}, where no Strategic Target may go");
        let kurdish = game.kurds_hold(hex);
        require!(!kurdish, RULE, "{place} is in Kurdish territory");
        Ok(())
    }

    /// The places in a country that may take any marker.
    pub fn sites(&self, country: Country) -> Vec<Hex> {
        let land = &self.game.land;
        let open = |hex: &Hex| {
            land.country(*hex) == country
                && !land.kurdish.contains(hex)
                && self.check_site(*hex).is_ok()
        };
        land.map.places().map(|(hex, _)| hex).filter(open).collect()
    }

    /// The safest places: those that have a garrison or are due one, cities first, then those far from the enemy.
    pub fn suggested_sites(&self) -> SortedSet<Hex> {
        let additions = self.game.kit.additions;
        let due = self.suggested_stacks();
        let safety = |hex: &Hex| {
            let front = self.of(Camp::Coalition).map(|piece| piece.hex.distance(*hex)).min();
            let guarded = self.holds(*hex, Camp::Militant) || due.iter().any(|(at, _)| at == hex);
            std::cmp::Reverse((guarded, self.game.land.is_city(*hex), front))
        };
        let mut sites = self.sites(Country::Iraq);
        sites.order_by(safety);
        let mut others = sites.split_off(sites.len().min(additions.targets_in_iraq.into()));
        others.extend(self.sites(Country::Iran));
        others.order_by(safety);
        sites.into_iter().chain(others).take(additions.targets()).collect()
    }

    /// What anyone can check of a deployment.
    pub fn check_sites(&self, places: &SortedSet<Hex>) -> Result<(), Fault> {
        let (land, additions) = (&self.game.land, self.game.kit.additions);
        require!(self.targets_are_due(), RULE, "there are no Strategic Targets left to place");
        places.iter().try_for_each(|hex| self.check_site(*hex))?;
        let (given, needed) = (places.len(), additions.targets());
        require!(given == needed, RULE, "the markers need {needed} different places, not {given}");
        let in_iraq = places.iter().filter(|hex| land.country(**hex) == Country::Iraq).count();
        let least = additions.targets_in_iraq;
        require!(in_iraq >= least.into(), RULE, "{least} markers must go in Iraq, not {in_iraq}");
        Ok(())
    }

    /// What only the Militant side and the referee can check.
    pub fn check_picks(&self, places: &SortedSet<Hex>, picks: &[Pick]) -> Result<(), Fault> {
        let (land, kit) = (&self.game.land, &self.game.kit);
        let (given, needed) = (picks.len(), kit.additions.chosen_targets);
        require!(given == usize::from(needed), RULE, "you choose {needed} markers, not {given}");
        let kinds: Vec<Target> = picks.iter().map(|pick| pick.target).collect();
        if let Some(target) = kit.markers.lacks(&kinds) {
            let message =
                format!("the mix has only {} {}", kit.markers.count(target), target.name());
            return Err(Fault::against(RULE, message).word(<&str>::from(target)));
        }
        let mut left = places.clone();
        for (target, hex) in picks.iter().filter_map(|pick| Some((pick.target, pick.hex?))) {
            require!(left.remove(&hex), RULE, "{} cannot take the marker", self.label(hex));
            let abroad = target == Target::C4i && land.country(hex) != Country::Iraq;
            require!(!abroad, RULE, "a C4I Node that you choose must go in Iraq");
        }
        match left.iter().find(|hex| land.kurdish.contains(hex)) {
            Some(hex) => Err(Fault::against(
                RULE,
                format!(
                    "{} is Kurdish, so only a marker that you choose goes there",
                    self.label(*hex)
                ),
            )),
            None => Ok(()),
        }
    }
}

impl BackToIraq {
    pub(crate) fn target_words(&self, targets: &SortedMap<Hex, Target>) -> String {
        let words = |(hex, target): (&Hex, &Target)| {
            format!("{} in {}", target.name(), self.land.map.label(*hex))
        };
        join(targets.iter().map(words), ", ")
    }

    fn al_qaeda(&self) -> impl Iterator<Item = &Counter> {
        self.counters.units.values().filter(|counter| counter.nation == Nation::AlQaeda)
    }

    /// AG 5.4.
    pub(crate) fn roll_for_volunteers(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        let roll = table.roll(Die::six("al-qaeda").favouring(Camp::Militant, Better::High));
        let comes = |counter: &&Counter| match counter.size < Size::Division {
            _ if counter.is_special_forces() => false,
            true => matches!(roll, 3 | 6),
            false => roll >= 4,
        };
        let units: Vec<UnitId> = self.al_qaeda().filter(comes).map(|counter| counter.id).collect();
        position.volunteers.extend(&units);
        table.rule(Operation::Volunteers { roll, units }.into());
    }

    /// Places every marker at once, so that the random ones are seen only where they lie.
    pub(crate) fn place_targets(
        &self,
        position: &mut Position,
        places: &SortedSet<Hex>,
        picks: &[Pick],
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_sites(places)?;
        table.conceal(|secrets, hidden| {
            let placed = &mut secrets.targets;
            placed.extend(picks.iter().filter_map(|pick| Some((pick.hex?, pick.target))));
            for Pick { target, .. } in picks.iter().filter(|pick| pick.hex.is_none()) {
                let open = |hex: &Hex| {
                    !placed.contains_key(hex)
                        && (*target != Target::C4i || self.land.country(*hex) == Country::Iraq)
                };
                let mut open = places.iter().copied().filter(open).collect();
                placed.extend(hidden.draw(&mut open, "target-place").map(|hex| (hex, *target)));
            }
            let mut pool = self.kit.markers.without(&placed.values().copied().collect::<Vec<_>>());
            for hex in places {
                if !placed.contains_key(hex) {
                    placed.extend(hidden.draw(&mut pool, "target").map(|target| (*hex, target)));
                }
            }
            let lines = self.target_words(placed);
            hidden.tell(Camp::Militant, format!("Your Strategic Targets: {lines}."));
        });
        position.targets.face_down = places.clone();
        table.rule(Operation::TargetsPlaced { hexes: places.clone() }.into());

        let bases = table.disclose("al-nida", |secrets, _| {
            let bases = secrets.targets.values().filter(|one| **one == Target::TerroristBase);
            bases.count().min(MOST_AL_NIDA)
        });
        let al_nida = self.al_qaeda().filter(|counter| counter.is_special_forces());
        let units: Vec<UnitId> = al_nida.take(bases.min(MOST_AL_NIDA)).map(|one| one.id).collect();
        position.volunteers.extend(&units);
        table.rule(Operation::AlNida { units }.into());
        Ok(())
    }
}
