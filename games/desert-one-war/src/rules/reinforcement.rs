//! Reinforcements (9.0 to 9.5), and the variants that change them (26.6).

use crate::DesertOneWar;
use crate::rules::counters::{Camp, Counter, Kind, Nation, Trait};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::moves::Play;
use crate::rules::options::{Optional, Variant};
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::scenario::Force;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, Sorting, UnitId};

impl DesertOneWar {
    /// 7.1.
    pub(crate) fn atp_on(&self, turn: u8, position: &Position) -> u32 {
        if turn == 1 && position.has(Variant::HeightenedAlert) {
            return self.figures.alert_atp.into();
        }
        self.scenario.atp.get(usize::from(turn).wrapping_sub(1)).copied().unwrap_or(0).into()
    }
}

impl<'a> Field<'a> {
    pub fn forces(&self) -> impl Iterator<Item = &'a Force> {
        self.game.forces.iter().filter(|force| force.needs.is_none_or(|one| self.position.has(one)))
    }

    /// Israel's entry brings in the Arab League wherever the Arabs are already at war.
    pub fn israel_rouses_the_league(&self) -> bool {
        let scenario = &self.game.scenario;
        self.position.has(Variant::IsraeliIntervention)
            && scenario
                .allied
                .iter()
                .chain(&scenario.opfor)
                .any(|country| *country == Country::Iraq)
    }

    /// Whether a random reinforcement comes on turn 1 instead.
    pub fn comes_at_once(&self, id: UnitId) -> bool {
        self.israel_rouses_the_league()
            && self.game.counters.get(id).is_ok_and(|counter| counter.nation == Nation::ArabLeague)
    }

    /// The turn on which a unit comes, given the one on the chart.
    fn arrival(&self, counter: &Counter, printed: u8) -> Option<u8> {
        let (has, us) = (|variant| self.position.has(variant), counter.nation == Nation::Us);
        let left_out =
            if self.game.uses(Optional::Tricap) { Trait::NotWithTricap } else { Trait::Tricap };
        if counter.is(left_out) || self.politics.side_of(counter.nation).is_none() {
            return None;
        }
        let early = has(Variant::HeightenedAlert) && us && printed == 2
            || has(Variant::ForwardBasing)
                && self.game.figures.forward_basing.contains(&counter.id);
        let by_suez = counter.nation == Nation::Nato || us && matches!(printed, 5 | 6);
        let late = has(Variant::SuezClosed) && by_suez
            || has(Variant::SovietIntervention) && us && matches!(printed, 3 | 4);
        Some(if early || printed == 0 { 0 } else { printed.saturating_add(late.into()) })
    }

    /// Every reinforcement whose turn is known to all. Turn 0 is the set-up.
    pub fn schedule(&self) -> Vec<(u8, UnitId)> {
        let arrivals = self.forces().flat_map(|force| &force.arrivals);
        let charted =
            arrivals.flat_map(|arrival| arrival.units.iter().map(|id| (arrival.turn, *id)));
        let roused =
            self.forces().flat_map(|force| &force.random).filter(|id| self.comes_at_once(**id));
        let dated = |(turn, id)| Some((self.arrival(self.game.counters.get(id).ok()?, turn)?, id));
        charted.chain(roused.map(|id| (1, *id))).filter_map(dated).collect()
    }

    /// 9.1.1 to 9.5, 26.6.
    pub fn check_reinforcement(&self, counter: &Counter, hex: Hex) -> Result<(), Fault> {
        let (id, land, site) = (counter.id, &self.game.land, self.site(hex));
        let (held, air) =
            (self.controller(hex) == Some(self.position.side), counter.kind == Kind::Air);
        let depot = held && (site.airfield || site.city && !air);
        let at_home = counter.nation.is_at_home_in(site.country);
        match counter.nation {
            _ if counter.kind == Kind::Guerrilla => {
                self.check_guerrilla_deployment(counter, hex)?
            }
            nation if nation.is_expeditionary() => {
                let overland = self.position.has(Variant::PakistaniSupport) && nation.is_western();
                require!(
                    overland && counter.kind.is_ground(),
                    "9.1.1",
                    "{id} comes onto the map by air or sea, and is not placed"
                );
                require!(
                    land.is_iranian_border(hex, Country::Pakistan),
                    "26.6",
                    "{id} may be placed only on Iran's border with Pakistan"
                );
            }
            Nation::Soviet => {
                let airfield =
                    held && site.airfield && matches!(site.country, Country::Iran | Country::Iraq);
                let border = !air && land.is_iranian_border(hex, Country::SovietUnion);
                require!(
                    airfield || border,
                    "26.6",
                    "{id} arrives on an airfield of yours in Iran or Iraq, or by land on Iran's Soviet border"
                );
            }
            Nation::ArabLeague => {
                let gate = if air { depot } else { land.west_edge.contains(&hex) };
                require!(
                    at_home && gate,
                    "26.6",
                    "{id} arrives in Iraq or Saudi Arabia: aircraft on an airfield of yours, the rest on the west edge"
                );
            }
            Nation::Iran => require!(
                at_home && depot,
                "9.2",
                "{id} arrives on an Iranian airfield{} that you control",
                if air { "" } else { " or in a city" }
            ),
            _ => require!(
                at_home && (depot || !air && land.is_edge(hex)),
                "9.3",
                "{id} arrives in its own country, on an airfield{}",
                if air {
                    " that you control"
                } else {
                    " or in a city that you control, or on the map's edge"
                }
            ),
        }
        self.check_entry(counter, None, hex)
    }

    fn has_soviet_help(&self) -> bool {
        self.position.has(Variant::SovietIntervention)
            && self.politics.side_of(Nation::Soviet) == Some(self.position.side)
    }

    /// Whether the phasing side may restore a unit with Soviet or covert aid (26.6).
    pub fn has_aid(&self) -> bool {
        let position = self.position;
        let soviet = self.has_soviet_help();
        let covert = position.has(Variant::CovertSupport) && position.side == Camp::Opfor;
        (soviet || covert) && position.turn.is_multiple_of(2) && !position.aided
    }

    pub fn check_restore(&self, id: UnitId) -> Result<(), Fault> {
        require!(
            self.has_aid(),
            "26.6",
            "foreign aid restores one unit on each even turn, and you have none to use now"
        );
        let counter = self.game.counters.get(id)?;
        require!(self.side_of(id) == Some(self.position.side), "26.6", "{id} is not yours");
        if counter.kind == Kind::Air {
            require!(
                self.position.eliminated.contains(&id),
                "26.6",
                "{id} is not among your eliminated units"
            );
            return Ok(());
        }
        let site = self.piece(id).filter(|piece| piece.reduced).map(|piece| self.site(piece.hex));
        let soviet = self.has_soviet_help();
        let in_reach =
            site.is_some_and(|site| site.airfield && (soviet || site.country == Country::Iran));
        require!(
            in_reach,
            "26.6",
            "{id} must be a reduced unit on an airfield{}",
            if soviet { "" } else { " in Iran" }
        );
        Ok(())
    }
}

impl Play<'_, '_> {
    /// 9.4, behind the owner's screen (8.6). With `pick`, only so many of the units come.
    pub fn roll_arrivals(&mut self, mut units: Vec<UnitId>, pick: Option<u8>) {
        if units.is_empty() {
            return;
        }
        units.put_in_order();
        self.position.awaited.extend(&units);
        let (game, politics) = (self.game, self.game.politics(&self.position.variants));
        let suez = self.position.has(Variant::SuezClosed);
        self.table.conceal(|secrets, hidden| {
            if let Some(pick) = pick {
                units = (0..pick)
                    .filter_map(|_| hidden.draw(&mut units, "reinforcement-pick"))
                    .collect();
            }
            for counter in units.iter().filter_map(|id| game.counters.units.get(id)) {
                let Some(camp) = politics.side_of(counter.nation) else { continue };
                let roll = hidden.roll(Die::six("reinforcement").favouring(camp, Better::Low));
                let turn = roll as u8 + u8::from(suez && counter.nation == Nation::Nato);
                secrets.screen_mut(camp).track.insert(counter.id, turn);
                hidden.tell(camp, format!("{} is due on turn {turn} (9.4).", counter.id));
            }
        });
    }

    pub fn receive_reinforcements(&mut self) {
        let (field, Position { turn, side, .. }) = (self.field(), &*self.position);
        let due = |(on, id): &(u8, UnitId)| {
            let in_play = field.piece(*id).is_some() || field.position.eliminated.contains(id);
            on == turn && field.side_of(*id) == Some(*side) && !in_play
        };
        let (side, mut units): (Camp, Vec<UnitId>) =
            (*side, field.schedule().into_iter().filter(due).map(|(_, id)| id).collect());
        let guerrillas = field.guerrillas_due();
        self.position.ready.extend(&units);
        if let Some((nation, count)) = guerrillas {
            units.extend(self.raise_guerrillas(nation, count));
        }
        if !units.is_empty() {
            self.table.rule(Ruling::Received { side, units });
        }
    }

    pub fn restore(&mut self, unit: UnitId) {
        self.position.aided = true;
        self.position.reduced.remove(&unit);
        let replaced = self.position.eliminated.remove(&unit);
        self.position.ready.extend(replaced.then_some(unit));
        self.table.rule(Ruling::Restored { unit, replaced });
    }
}
