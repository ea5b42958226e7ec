//! The position in words.

use crate::rules::field::{Field, Piece};
use crate::rules::hands::Secrets;
use crate::rules::position::HalfYear;
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::words::{count, join, list};
use fieldpost_rules::{Id, Section};

impl Piece<'_> {
    /// Conflict, level and movement as on the counter, with a star for infiltration.
    pub fn ratings(&self) -> String {
        let star = if self.face.infiltrates { "*" } else { "" };
        format!("{}-{}-{}{star}", self.face.conflict, self.level, self.face.movement)
    }
}

impl Field<'_> {
    fn side_lines(&self, camp: Camp, known: &Secrets) -> Vec<String> {
        let position = self.position;
        let income: i32 = self.holdings(camp).values().sum();
        let mut hand = count(position.chits[camp], "chit");
        if !known.hands[camp].is_empty() {
            hand += &format!(" ({})", join(&known.hands[camp], ", "));
        } else if !known.seen[camp.enemy()].is_empty() {
            hand += &format!(" (you have seen {})", list(&known.seen[camp.enemy()]));
        }
        let mut line =
            format!("{camp}: index {}, regions worth {income}, {hand}", position.netwar[camp]);
        if camp == Camp::Counterinsurgent {
            line += &format!(", {}", count(position.airstrikes, "airstrike"));
        }
        let called =
            position.called_up(camp).map(|turn| format!("The {} was in {turn}.", camp.call_up()));
        [line + "."].into_iter().chain(called).collect()
    }

    fn region_row(&self, id: Id) -> [String; 5] {
        let region = self.game.region(id);
        [
            self.name(id).to_owned(),
            join(region.affiliation.iter(), ", "),
            format!("I-{}/C-{}", region.insurgent, region.counterinsurgent),
            format!("{}\u{a0}of\u{a0}{}", self.free_boxes(id), region.boxes),
            self.controller(id).map(|camp| camp.to_string()).unwrap_or_default(),
        ]
    }

    /// Each side's units in a region's open or underground, if there are any.
    fn forces_row(&self, spot: Spot) -> Option<[String; 3]> {
        let units = |camp| {
            let stack = self.stack(camp, spot);
            join(stack.map(|one| format!("{}\u{a0}{}", one.id, one.ratings())), ", ")
        };
        self.at(spot).next()?;
        Some([self.game.label(spot), units(Camp::Counterinsurgent), units(Camp::Insurgent)])
    }

    pub fn survey(&self, known: &Secrets) -> Vec<Section> {
        let turn = self.position.turn;
        let kind = match (turn.is_a(), turn.is_election()) {
            (true, _) => "mobilization, and no attrition",
            (false, false) => "attrition, and no mobilization",
            (false, true) => {
                "attrition and no mobilization; the election doubles Counterinsurgent gains and losses"
            }
        };
        let mut war = vec![format!(
            "{turn} is turn {} of {}: {kind}.",
            turn.number(),
            HalfYear::LAST.number()
        )];
        war.extend(Camp::BOTH.into_iter().flat_map(|camp| self.side_lines(camp, known)));
        war.push("An index at 0 loses at once. After 2008B a lead of 26 wins.".to_owned());
        let hunted = self.position.high_value_target.map(|region| self.name(region));
        war.extend(hunted.map(|region| format!("The High Value Target is in {region}.")));
        let iraq = self.game.iraq();
        vec![
            Section::new("The war", war),
            Section::table(
                "Regions",
                ["Region", "People", "Points", "Empty boxes", "Control"],
                iraq.map(|id| self.region_row(id)),
            ),
            Section::table(
                "Forces (conflict-level-movement; * infiltrates)",
                ["Place", "Counterinsurgent", "Insurgent"],
                self.game.spots().filter_map(|spot| self.forces_row(spot)),
            ),
        ]
    }
}
