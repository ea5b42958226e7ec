//! Chaos events in play (11.0, 12.5, 27.1).

use crate::rules::events::{Effect, Selection};
use crate::rules::field::{Field, ids};
use crate::rules::position::{Arrival, Cause, Fate, Pick, Position, Step, Unit};
use crate::rules::regions::Spot;
use crate::rules::rulings::{Reason, Ruling};
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::join;
use fieldpost_rules::{Die, Fault, Id, UnitId};

/// 27.1.
const EXTRA_EVENT_COST: i32 = 5;

impl DecisionIraq {
    /// 11.1.
    pub(crate) fn roll_event(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        let side = position.phasing;
        let roll = table.roll(Die::six("chaos-tens")) * 10 + table.roll(Die::six("chaos-ones"));
        if let Some(event) = self.chaos.event(side, roll) {
            table.rule(Ruling::Event { side, roll, name: event.name.clone() });
            position.schedule((0..event.effects.len()).map(|index| Step::Effect { roll, index }));
        }
    }

    pub(crate) fn check_extra_event(&self, position: &Position) -> Result<(), Fault> {
        require!(self.options.extra_events, "27.1", "this game is played without extra events");
        let cost = position.doubled(position.phasing, EXTRA_EVENT_COST, &mut Vec::new());
        let index = i32::from(position.netwar[position.phasing]);
        require!(index > cost, "27.1", "an event costs {cost}, and the index is only {index}");
        Ok(())
    }

    pub(crate) fn buy_event(
        &self,
        position: &mut Position,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.check_extra_event(position)?;
        position.score(position.phasing, -EXTRA_EVENT_COST, Reason::ExtraEvent, Vec::new(), table);
        self.roll_event(position, table);
        Ok(())
    }

    /// 11.2.
    pub(crate) fn apply_effect(
        &self,
        position: &mut Position,
        roll: u32,
        index: usize,
        table: &mut Tabletop<'_>,
    ) {
        let roller = position.phasing;
        let event = self.chaos.event(roller, roll);
        let Some(effect) = event.and_then(|event| event.effects.get(index)) else { return };
        match effect {
            Effect::Points { side, amount } => {
                position.score(*side, (*amount).into(), Reason::Event, Vec::new(), table);
            }
            Effect::PointsPerRegion { side, amount, zone, held_by } => {
                let held = self.field(position).holdings(*held_by); // 18.5
                let regions = held.keys().filter(|id| self.in_zone(zone, **id)).count() as i32;
                position.score(*side, regions * i32::from(*amount), Reason::Event, vec![], table);
            }
            Effect::Chits { side, count } => self.draw_chits(position, *side, *count, table),
            Effect::Airstrikes { count } => {
                let available = position.airstrikes.saturating_add_signed(*count);
                position.airstrikes = available.min(self.counters.airstrikes);
                table.rule(Ruling::Airstrikes { available: position.airstrikes });
            }
            Effect::Units { kind, count, level, zone } => {
                let arrival = self.counters.kind(*kind).filter(|_| *count > 0).map(|of| Arrival {
                    side: of.camp(),
                    kind: *kind,
                    level: level.unwrap_or(of.lowest()),
                    count: *count,
                    zone: zone.clone(),
                });
                position.schedule(arrival.map(Step::Arrive));
            }
            Effect::Raise(some) => self.select(position, some, Fate::Raise),
            Effect::Lower(some) => self.select(position, some, Fate::Lower),
            Effect::Remove(some) => self.select(position, some, Fate::Eliminate),
            Effect::HighValueTarget {} => {
                let off_map = position.high_value_target.is_none();
                position.schedule(off_map.then_some(Step::HideTarget));
            }
            Effect::Manual { text } => {
                table.rule(Ruling::Manual { text: text.clone() });
                let sides = [roller, roller.enemy()];
                position.schedule(sides.map(|side| Step::Settle { side, text: text.clone() }));
            }
        }
    }

    /// 8.8.
    fn select(&self, position: &mut Position, some: &Selection, fate: Fate) {
        let first = some.kinds.first().and_then(|id| self.counters.kind(*id));
        let Some(side) = first.map(|kind| kind.camp()) else { return };
        let among = ids(self.field(position).of(side).filter(|piece| {
            some.kinds.contains(&piece.kind.id) && self.in_zone(&some.zone, piece.at.region)
        }));
        let count = some.count.into();
        position.schedule([Step::Pick(Pick { side, fate, cause: Cause::Event, count, among })]);
    }

    /// Brings in one unit of an arrival, and leaves the others pending.
    pub(crate) fn arrive(
        &self,
        position: &mut Position,
        arrival: Arrival,
        at: Option<Spot>,
        table: &mut Tabletop<'_>,
    ) {
        let Some(((unit, level), at)) = self.field(position).newcomer(&arrival).zip(at) else {
            return table.rule(Ruling::NoArrival { of: arrival.kind });
        };
        position.units.insert(unit, Unit { at, level });
        table.rule(Ruling::Arrived { unit, level, at, cause: Cause::Event });
        if arrival.count > 1 {
            position.schedule([Step::Arrive(Arrival { count: arrival.count - 1, ..arrival })]);
        }
    }

    pub(crate) fn capture_target(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        position.high_value_target = None;
        let points = self.chaos.high_value_target.capture.into();
        position.score(Camp::Counterinsurgent, points, Reason::HighValueTarget, vec![], table);
    }
}

impl Position {
    pub fn hide_target(&mut self, region: Id, table: &mut Tabletop<'_>) {
        self.high_value_target = Some(region);
        table.rule(Ruling::TargetHidden { region });
    }
}

impl Field<'_> {
    /// The next unit of an arrival, at a lower level if the mix has none of its own (12.9).
    pub fn newcomer(&self, arrival: &Arrival) -> Option<(UnitId, u8)> {
        self.spare(self.game.counters.kind(arrival.kind)?, arrival.level)
    }

    pub fn arrival_spots(&self, arrival: &Arrival) -> Vec<Spot> {
        let zone = self.game.regions().filter(|id| self.game.in_zone(&arrival.zone, *id));
        let spots = zone.flat_map(Spot::both).filter(|at| self.has_room(*at));
        let possible = self.newcomer(arrival).is_some();
        spots.filter(|at| possible && self.check_arrival(arrival, *at).is_ok()).collect()
    }

    pub fn check_arrival(&self, arrival: &Arrival, at: Spot) -> Result<(), Fault> {
        let within = self.game.in_zone(&arrival.zone, at.region);
        require!(within, "12.5", "the event places its units in {}", join(&arrival.zone.0, " or "));
        if let Some(kind) = self.game.counters.kind(arrival.kind) {
            self.check_entry(kind, &[], at.region)?;
        }
        self.check_room(at, 1)
    }

    pub fn hideouts(&self) -> Vec<Id> {
        self.game.regions().filter(|region| self.check_hideout(*region).is_ok()).collect()
    }

    pub fn check_hideout(&self, region: Id) -> Result<(), Fault> {
        let fits =
            self.game.in_iraq(region) && self.within(Camp::Insurgent, region).next().is_some();
        require!(fits, "11.2", "the High Value Target goes with Insurgent units in Iraq");
        Ok(())
    }
}
