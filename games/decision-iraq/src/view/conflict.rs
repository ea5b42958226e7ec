//! A conflict with its working, before its die and after it (14.6).

use fieldpost_rules::board::Odds;
use fieldpost_rules::words::{join, list};
use fieldpost_rules::working::{self, Term};
use fieldpost_rules::{Id, Order, Preview, SortedMap, UnitId};

use crate::rules::chits::Chit;
use crate::rules::conflict::Assessment;
use crate::rules::counters::Role;
use crate::rules::hands::holds;
use crate::rules::position::{Attack, Battle};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Viewpoint};

impl DecisionIraq {
    fn force(&self, battle: &Assessment, units: &SortedMap<UnitId, u8>, camp: Camp) -> [Term; 2] {
        let edge = battle.tactical_edge[camp];
        let is_doubled = |id: &UnitId| {
            let is_ansar = self.counters.kind_of(*id).is_ok_and(|kind| kind.role == Role::Ansar);
            edge || battle.suicide && is_ansar
        };
        let term = |doubled: bool| {
            let units = units.iter().filter(|(id, _)| is_doubled(id) == doubled);
            Term::of(units.map(|(id, rating)| (id, u32::from(*rating))))
        };
        let why = if edge { "by Tactical Edge (20.5)" } else { "as suicide attackers (27.6)" };
        [term(false), term(true).doubled(why)]
    }

    /// A conflict as far as its column.
    fn battle_lines(&self, battle: &Assessment) -> Vec<String> {
        let &Assessment { side, table, attack, defense, column, .. } = battle;
        let place = self.label(battle.target);
        let mut lines = match battle.attackers.is_empty() {
            true => {
                vec![format!("Precision strike on {} in {place}", list(battle.defenders.keys()))]
            }
            false => vec![
                format!("{side} attack on {place}, {table} table"),
                working::total("Attack", attack, self.force(battle, &battle.attackers, side)),
                working::total(
                    "Defense",
                    defense,
                    self.force(battle, &battle.defenders, side.enemy()),
                ),
            ],
        };
        if battle.airstrike {
            lines.push("  The airstrike picks the column (22.3)".to_owned());
        } else {
            let odds =
                if attack.min(defense) == 0 { column.odds() } else { Odds::of(attack, defense) };
            lines.push(working::odds(attack, defense, odds));
            lines.extend((odds != column.odds()).then(|| working::held(odds, column, "14.6")));
        }
        lines
    }

    pub(crate) fn result_words(&self, battle: &Assessment, result: Id) -> String {
        format!("{result}, {}", self.charts.meaning(battle.table, result).name)
    }

    pub(crate) fn tell_conflict(&self, battle: &Assessment, roll: u32, result: Id) -> Vec<String> {
        let last = format!(
            "  Column {}, die {roll}: {}",
            battle.column,
            self.result_words(battle, result)
        );
        [self.battle_lines(battle), vec![last]].concat()
    }

    /// A conflict not yet rolled, with the chance of each result.
    pub(crate) fn prospects(&self, battle: &Assessment) -> Vec<String> {
        let (region, mut lines) = (self.region(battle.target.region), self.battle_lines(battle));
        lines.push(format!(
            "  Column {}, for I-{}/C-{} points",
            battle.column, region.insurgent, region.counterinsurgent
        ));
        let cells = self.charts.grid(battle.table).results(battle.column);
        let results =
            cells.map(|(code, _)| self.result_words(battle, self.result_of(battle, *code).0));
        lines.extend(working::chances(results));
        lines
    }

    /// An attack with the chit and the airstrike that its order commits, and what could yet change it.
    pub(crate) fn preview_attack(
        &self,
        seat: Viewpoint<'_>,
        order: &Order,
        attack: &Attack,
    ) -> Preview {
        let (field, position) = (self.field(seat.position), seat.position);
        let (side, enemy) = (position.phasing, position.phasing.enemy());
        let (chits, airstrike) = field.backing(order, attack);
        let wants_edge = !attack.suicide && chits.contains(&Chit::TacticalEdge);
        let assess = |own: bool, theirs: bool| {
            let mut battle = Battle { airstrike, ..Battle::of(attack.clone()) };
            (battle.tactical_edge[side], battle.tactical_edge[enemy]) = (own, theirs);
            field.assess(&battle)
        };
        let edge = wants_edge && holds(seat, Chit::TacticalEdge);
        let battle = assess(edge, false);
        let mut lines = self.prospects(&battle);
        let (has_unseen, is_armed) = (
            usize::from(position.chits[side]) > seat.known.hands[side].len(),
            position.chits[enemy] > 0,
        );
        for (applies, cause, other) in [
            (
                edge,
                "Without the chit, which is how an odds condition counts it",
                assess(false, false),
            ),
            (
                wants_edge && !edge && has_unseen,
                "If you have drawn that chit by then",
                assess(true, false),
            ),
            (
                is_armed,
                "If the defender doubles its strength with a chit (20.5)",
                assess(edge, true),
            ),
        ] {
            let Assessment { attack, defense, column, .. } = other;
            let matters = applies && column != battle.column;
            lines.extend(
                matters.then(|| format!("  {cause}: {attack} to {defense}, column {column}")),
            );
        }
        let is_spent =
            |chit| chit == Chit::Isr && position.done.isr.contains(&attack.target.region);
        let lacking =
            join(chits.iter().filter(|chit| !holds(seat, **chit) && !is_spent(**chit)), " or ");
        lines.extend((!lacking.is_empty()).then(|| match has_unseen {
            true => format!("  Note: {lacking} is played only if you draw it."),
            false => format!("  Note: you hold no {lacking} to play."),
        }));
        if edge && is_armed {
            lines.push("  The defender may hold a chit that negates yours (20.5)".to_owned());
        }
        let overhead = Spot::open(attack.target.region);
        if side == Camp::Insurgent && field.check_air_target(overhead, attack.table).is_ok() {
            lines.push("  The defender may pick the column with an airstrike (22.3)".to_owned());
        }
        Preview { lines, odds: Some(battle.column.odds()) }
    }
}
