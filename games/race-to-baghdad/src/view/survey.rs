//! Where everything stands, in words.

use crate::rules::charts::Activation;
use crate::rules::counters::{Asset, Assets, Unit};
use crate::rules::field::Field;
use crate::rules::victory::VP_TO_WIN;
use fieldpost_rules::words::{count, join, list};
use fieldpost_rules::{Id, Section, SortedSet, UnitId};

impl Field<'_> {
    /// A unit's id with what its counter shows.
    pub fn unit_words(self, unit: &Unit) -> String {
        if unit.is_logistics() {
            return format!("{} (logistics)", unit.id);
        }
        let notes = [
            (unit.airborne, ", airborne"),
            (self.position.reduced.contains(&unit.id), ", reduced"),
        ];
        let notes: String = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
        format!(
            "{} ({}{}{notes})",
            unit.id,
            self.strength(unit),
            if unit.asymmetric { "+" } else { "" }
        )
    }

    pub fn survey(self) -> Vec<Section> {
        let mut sections = vec![Section::new("The campaign", self.campaign_lines())];
        if let Some(battle) = &self.position.battle {
            let own = join(self.engaged().into_iter().map(|unit| self.unit_words(unit)), ", ");
            let foes = join(self.foes().iter().map(|foe| self.game.iraqi_words(&foe.id)), ", ");
            let lines = [
                format!("CENTCOM, strength {}: {own}.", self.firepower()),
                format!("Iraq, strength {}: {foes}.", self.iraqi_firepower()),
            ];
            sections
                .push(Section::new(format!("The battle for {}", self.name(battle.place)), lines));
        }
        let (cut_off, places) = (self.cut_off(), self.game.theater.ids());
        let own = places.filter_map(|place| self.stack_line(place, &cut_off));
        sections.push(Section::new("CENTCOM", own));
        let places = self.game.theater.ids();
        sections.push(Section::new("Iraq", places.filter_map(|place| self.enemy_line(place))));
        sections.retain(|section| !section.lines.is_empty());
        sections
    }

    fn campaign_lines(self) -> Vec<String> {
        let (game, position) = (self.game, self.position);
        let mut lines = vec![
            format!(
                "Turn {} of {}. {} VP, or {} with oilfields and revealed targets counted; a win takes {VP_TO_WIN} and every stronghold.",
                position.turn,
                game.last_turn,
                position.vp,
                self.projected_vp()
            ),
            format!(
                "Iraqi C2 is {}: {} a turn, and {} a battle.",
                position.c2,
                count(self.c2_number(), "chaos marker"),
                count(self.reinforcements_due(), "reinforcement")
            ),
        ];
        let mut add = |heading: &str, items: Vec<String>| {
            lines.extend((!items.is_empty()).then(|| format!("{heading}: {}.", list(items))));
        };
        let name = |place: Id| self.name(place).to_owned();
        let assets = |numbers: Assets| {
            let owned = Asset::ALL.into_iter().filter(|asset| numbers[*asset] > 0);
            owned.map(|asset| count(numbers[asset], asset.noun())).collect()
        };
        let bases = self.active_bases().into_iter();
        let markers = |lasting| {
            let out = position.out_of_bin.iter();
            out.filter(|marker| marker.lasts() == lasting).map(ToString::to_string).collect()
        };
        add("Strongholds still to take", self.strongholds_left().map(name).collect());
        add("Ready", assets(position.ready));
        add("Used this turn", assets(position.used));
        add(
            "Activated bases",
            bases
                .map(|base| {
                    name(base)
                        + if self.activation(base) == Activation::Full { "" } else { " (partly)" }
                })
                .collect(),
        );
        add("Chaos markers in effect", markers(true));
        add("Chaos markers discarded", markers(false));
        add(
            "Blown bridges",
            position.blown.iter().map(|bridge| game.bridge_words(bridge)).collect(),
        );
        add("Burning", position.fires.iter().copied().map(name).collect());
        add("Captured", position.captured.iter().map(|id| game.target_words(id)).collect());
        lines
    }

    fn stack_line(self, place: Id, cut_off: &SortedSet<UnitId>) -> Option<String> {
        let words = |unit: &Unit| {
            let starving = if cut_off.contains(&unit.id) { " out of support" } else { "" };
            format!("{}{starving}", self.unit_words(unit))
        };
        let units = join(self.units_at(place).map(words), ", ");
        (!units.is_empty()).then(|| format!("{}: {units}.", self.name(place)))
    }

    fn enemy_line(self, place: Id) -> Option<String> {
        let mut seen: Vec<String> =
            self.iraqis_at(place).map(|one| self.game.iraqi_words(&one.id)).collect();
        let backs = self.face_down_at(place).count();
        seen.extend((backs > 0).then(|| count(backs, "face-down unit")));
        seen.extend(
            self.position.hidden_targets.get(&place).map(|_| "a face-down target".to_owned()),
        );
        seen.extend(self.position.targets.get(&place).map(|id| self.game.target_words(id)));
        (!seen.is_empty()).then(|| format!("{}: {}.", self.name(place), list(seen)))
    }
}
