//! Setting a scenario up: its variants and its deployment (3.0, 25.0, 26.6).

use crate::rules::counters::{Camp, Counter, Kind, Nation};
use crate::rules::field::{Field, check_list};
use crate::rules::geography::Country;
use crate::rules::moves::{Move, Play};
use crate::rules::options::{Optional, Variant};
use crate::rules::position::Phase;
use crate::rules::rulings::Ruling;
use crate::rules::scenario::Billet;
use crate::rules::stacking::may_stack;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Die, Fault, Name, SortedMap, Sorting, UnitId};

impl<'a> Field<'a> {
    pub fn billet(&self, id: UnitId) -> Option<Billet> {
        self.game.billets.get(&id).copied()
    }

    /// The units that the phasing side has yet to set up, those with least choice first.
    pub fn to_set_up(&self) -> Vec<&'a Counter> {
        let uprising = self.position.phase == Phase::Uprising;
        let due = |counter: &&Counter| {
            counter.is_revolutionary_guard() == uprising
                && (counter.kind == Kind::Guerrilla || self.billet(counter.id).is_some())
        };
        let ready = self.position.ready.iter().filter_map(self.game.counters.units.in_order());
        let mut units: Vec<_> = ready
            .filter(|one| self.politics.side_of(one.nation) == Some(self.position.side))
            .filter(due)
            .collect();
        units.order_by(|counter| self.billet(counter.id).map_or(u8::MAX, |one| one as u8));
        units
    }

    pub fn check_set_up(&self) -> Result<(), Fault> {
        let placeable = |counter: &&Counter| {
            self.first_to_deploy(counter, self.likely_sites(counter)).is_some()
        };
        let waiting = self.to_set_up().into_iter().filter(placeable).map(|counter| counter.id);
        let waiting: Vec<UnitId> = waiting.chain(self.markers_to_place()).collect();
        require!(waiting.is_empty(), "3.1", "{} must still be set up", list(&waiting));
        Ok(())
    }

    /// During the set-up a unit that has been placed may be placed again.
    pub fn check_placement(&self, units: &[UnitId], hex: Hex) -> Result<(), Fault> {
        if !self.position.phase.is_set_up() {
            let counters = self.muster_off_map(units, "9.0")?;
            return counters.iter().try_for_each(|counter| self.check_reinforcement(counter, hex));
        }
        check_list(units, "3.1")?;
        let mut counters = Vec::new();
        for &id in units {
            let counter = self.check_at_hand(id)?;
            self.check_billet(counter, self.billet(id), hex)?;
            counters.push(counter);
        }
        self.check_room(hex, &counters)
    }

    /// The hexes that [`Self::check_placement`] allows, for asking of many. None if there can be none.
    pub fn placements<'f>(&'f self, counters: &'f [&Counter]) -> Option<impl Fn(Hex) -> bool + 'f> {
        let units: Vec<UnitId> = counters.iter().map(|one| one.id).collect();
        let set_up = self.position.phase.is_set_up();
        if set_up {
            check_list(&units, "3.1").ok().filter(|()| may_stack(counters))?;
            units.iter().try_for_each(|id| self.check_at_hand(*id).map(drop)).ok()?;
        } else {
            self.muster_off_map(&units, "9.0").ok()?;
        }
        let billets: Vec<_> = counters.iter().map(|one| (*one, self.billet(one.id))).collect();
        let has_room = self.room_for(counters, |_| true);
        Some(move |hex| {
            let site = self.site(hex);
            let suits = |&(one, billet): &(&Counter, Option<Billet>)| match set_up {
                _ if one.nation.home().is_some_and(|home| home != site.country) => false,
                true if one.is_revolutionary_guard() && !site.city => false,
                true => {
                    billet.is_none_or(|billet| one.kind == Kind::Guerrilla || billet.admits(site))
                        && self.check_billet(one, billet, hex).is_ok()
                }
                false => self.check_reinforcement(one, hex).is_ok(),
            };
            (!set_up || has_room(hex)) && billets.iter().all(suits)
        })
    }

    fn check_at_hand(&self, id: UnitId) -> Result<&'a Counter, Fault> {
        let (counter, rule) = (self.game.counters.get(id)?, self.game.scenario.rule());
        let at_hand = self.position.ready.contains(&id) || self.piece(id).is_some();
        let own = self.politics.side_of(counter.nation) == Some(self.position.side);
        let in_turn = counter.is_revolutionary_guard() == (self.position.phase == Phase::Uprising);
        require!(own && at_hand && in_turn, rule, "{id} is not among the units to set up now");
        Ok(counter)
    }

    #[inline]
    fn check_billet(
        &self,
        counter: &Counter,
        billet: Option<Billet>,
        hex: Hex,
    ) -> Result<(), Fault> {
        let (id, site, rule) = (counter.id, self.site(hex), self.game.scenario.rule());
        if counter.is_revolutionary_guard() {
            require!(
                site.city && site.country == Country::Iran,
                rule,
                "{id} sets up in a city of Iran"
            );
            let in_teheran = self.own().any(|other| {
                other.id != id
                    && other.counter.is_revolutionary_guard()
                    && self.site(other.hex).capital
            });
            require!(
                site.capital || in_teheran,
                rule,
                "the first guerrilla unit goes in the capital"
            );
        } else if counter.nation != Nation::Kurds {
            let Some((billet, home)) = billet.zip(counter.nation.home()) else {
                return Err(Fault::against(
                    rule,
                    format!("{id} starts on a display, not on the map"),
                ));
            };
            require!(
                site.country == home && billet.admits(site),
                rule,
                "{id} sets up {billet} {home}"
            );
        }
        self.check_entry(counter, None, hex)
    }

    /// The first of some hexes in which a unit could be placed now, with room for it.
    fn first_to_deploy(
        &self,
        counter: &Counter,
        mut hexes: impl Iterator<Item = Hex>,
    ) -> Option<Hex> {
        let coming = [counter];
        let is_open = self.placements(&coming)?;
        hexes.find(|hex| is_open(*hex) && self.has_room(*hex, &coming))
    }

    /// A cheap first sieve for placing a unit, since most of the map is out of the question.
    pub fn likely_sites(&self, counter: &Counter) -> impl Iterator<Item = Hex> {
        let (land, set_up) = (&self.game.land, self.position.phase.is_set_up());
        let anywhere = set_up && self.billet(counter.id) == Some(Billet::Anywhere);
        let likely = move |hex: &Hex| {
            let site = self.site(*hex);
            match counter.nation {
                Nation::Kurds => site.kurdistan,
                nation if nation.home().is_some_and(|home| home != site.country) => false,
                _ if site.city || site.airfield || site.port || site.oilfield || anywhere => true,
                _ if set_up || !self.politics.admits(counter.nation, site.country) => false,
                Nation::Soviet => land.is_iranian_border(*hex, Country::SovietUnion),
                nation if nation.is_western() => land.is_iranian_border(*hex, Country::Pakistan),
                _ => site.is_land() && land.is_edge(*hex),
            }
        };
        let home = counter.nation.home().filter(|_| anywhere);
        home.map_or(&land.gateways[..], |home| land.hexes_of(home)).iter().copied().filter(likely)
    }

    /// Some hexes, those nearest to a counter's station first.
    pub fn by_nearness(
        &self,
        station: Option<&Name>,
        hexes: impl Iterator<Item = Hex>,
    ) -> impl Iterator<Item = Hex> {
        let station = station.and_then(|name| self.game.land.map.find(name).ok());
        let mut hexes: Vec<Hex> = hexes.collect();
        hexes.order_by(|hex| station.map(|station| station.distance(*hex)));
        hexes.into_iter()
    }

    /// A unit's station, or as near as it may be placed.
    pub fn suggested_hex(&self, counter: &Counter) -> Option<Hex> {
        let hexes = self.by_nearness(counter.station.as_ref(), self.likely_sites(counter));
        self.first_to_deploy(counter, hexes)
    }

    /// The next placement of the suggested set-up, or of the reinforcements at hand.
    pub fn suggestion(&self) -> Option<Move> {
        let units = if self.position.phase.is_set_up() {
            self.to_set_up()
        } else {
            self.reserve(self.position.side).filter(|one| !one.nation.is_expeditionary()).collect()
        };
        let place = |counter: &&Counter| {
            Some(Move::Place { units: vec![counter.id], hex: self.suggested_hex(counter)? })
        };
        units.iter().find_map(place).or_else(|| self.marker_suggestion())
    }
}

impl Play<'_, '_> {
    /// All that is rolled or drawn before anyone sets up.
    pub fn open(&mut self) {
        self.roll_variants();
        let game = self.game;
        let field = self.field();
        let billeted = field.forces().flat_map(|force| force.billets()).map(|(id, _)| id);
        let staged = field.schedule().into_iter().filter(|(turn, _)| *turn == 0).map(|(_, id)| id);
        let ready: Vec<UnitId> =
            billeted.filter(|id| field.side_of(*id).is_some()).chain(staged).collect();
        self.position.ready.extend(ready);
        for force in &game.forces {
            let field = self.field();
            let by_die = |id: &UnitId| field.side_of(*id).is_some() && !field.comes_at_once(*id);
            if force.needs.is_none_or(|variant| self.position.has(variant)) {
                let units = force.random.iter().copied().filter(by_die).collect();
                self.roll_arrivals(units, force.pick);
            }
        }
        if game.scenario.objectives {
            self.draw_objectives();
        }
        if self.position.has(Variant::KurdishRebellion) {
            self.raise_guerrillas(Nation::Kurds, game.figures.kurds.into());
        }
        self.position.phase = Phase::SetUp;
    }

    /// 26.6.
    fn roll_variants(&mut self) {
        for (&variant, &at_most) in &self.game.scenario.variants {
            if self.position.has(variant) {
                self.announce_variant(variant, None);
            } else if self.game.uses(Optional::RolledVariants) && at_most > 0 {
                let roll = self.table.roll(Die::six("variant"));
                let in_play = roll <= at_most.into();
                self.position.variants.extend(in_play.then_some(variant));
                self.announce_variant(variant, Some(roll));
            }
        }
        if self.position.has(Variant::GulfFullSupport) {
            self.position.variants.remove(&Variant::GulfLimitedSupport);
        }
        if self.field().israel_rouses_the_league()
            && self.position.variants.insert(Variant::ArabLeague)
        {
            self.announce_variant(Variant::ArabLeague, None);
        }
    }

    fn announce_variant(&mut self, variant: Variant, roll: Option<u32>) {
        let in_play = self.position.has(variant);
        let with_iraq = in_play
            && variant == Variant::ArabLeague
            && !self.game.scenario.opfor.contains(&Country::Iraq);
        self.table.rule(Ruling::Variant { variant, roll, in_play, with_iraq });
    }

    pub fn place(&mut self, units: &[UnitId], hex: Hex) {
        self.put(units, hex);
        if !self.position.phase.is_set_up() {
            self.table.rule(Ruling::Placed { units: units.to_vec(), hex });
            self.enter(units, hex);
        }
    }

    fn announce(&mut self, guards: bool) {
        let mut stacks = SortedMap::<Hex, Vec<UnitId>>::new();
        for piece in
            self.field().own().filter(|piece| piece.counter.is_revolutionary_guard() == guards)
        {
            stacks.entry(piece.hex).or_default().push(piece.id);
        }
        if !stacks.is_empty() {
            self.table.rule(Ruling::SetUp { side: self.position.side, stacks });
        }
    }

    pub fn finish_set_up(&mut self) {
        self.announce(false);
        // Kurds may set up on enemy aircraft or on a marker (11.8, 18.2).
        let troops: Vec<(UnitId, Hex)> =
            self.field().own().map(|piece| (piece.id, piece.hex)).collect();
        troops.into_iter().for_each(|(unit, hex)| self.enter(&[unit], hex));
        if self.position.side == Camp::Opfor {
            self.revolution();
        }
    }

    pub fn announce_uprising(&mut self) {
        self.announce(true);
    }
}
