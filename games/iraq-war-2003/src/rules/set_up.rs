//! Setting up (3.0) and reinforcements (16.8).

use crate::IraqWar2003;
use crate::rules::counters::{Camp, Counter, Nation, Zone};
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Phase, Position};
use crate::rules::rulings::Ruling;
use crate::rules::stacking::crowding;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::id::in_turn;
use fieldpost_rules::{Fault, SortedMap, Sorting, UnitId};

impl Zone {
    pub fn words(self) -> &'static str {
        match self {
            Self::FirstCorps => "in the I Corps area",
            Self::SecondCorps => "in the II Corps area",
            Self::ThirdCorps => "in the III Corps area",
            Self::FourthCorps => "in the IV Corps area",
            Self::FifthCorps => "in the V Corps area",
            Self::Nasiriyah => "in Nasiriyah",
            Self::Baghdad => "in Baghdad",
            Self::KuwaitCity => "in Kuwait City",
            Self::KdpArea => "in the northern Kurdish area",
            Self::PukArea => "in the southern Kurdish area",
            Self::RepublicanGuard => "within two hexes of Baghdad",
            Self::Cities => "in an Iraqi city",
            Self::CitiesApart => "in an Iraqi city, one to a city",
            Self::AlJafra => "next to Al Jafra",
            Self::Kuwait => "in Kuwait",
            Self::Arrival => "in or next to Kuwait City",
            Self::Turkey => "in Turkey",
        }
    }
}

fn is_apart(stack: &[&Counter]) -> bool {
    stack.iter().filter(|one| one.zone == Zone::CitiesApart).count() <= 1
}

impl IraqWar2003 {
    /// Whether a unit takes part with these options (2.7).
    pub(crate) fn fields(&self, counter: &Counter) -> bool {
        (counter.nation != Nation::Turkey || self.uses(Optional::Turkey))
            && (counter.turn.is_none() || self.uses(Optional::Reinforcements))
    }

    /// Fails with a unit that the components leave no room for.
    pub(crate) fn check_room(&self) -> Result<(), UnitId> {
        Camp::BOTH.into_iter().try_for_each(|side| {
            self.field(&Position { side, ..Position::default() }).complete(None)
        })
    }
}

impl<'a> Field<'a> {
    /// The units that the side must place now, those with the least choice first.
    pub fn waiting(&self) -> Vec<&'a Counter> {
        let position = self.position;
        let is_due = |counter: &Counter| match (position.phase, counter.turn) {
            (Phase::SetUp, None) => true,
            (Phase::Reinforcement, Some(turn)) => {
                let mut hexes = self.game.land.zone(counter.zone).iter();
                turn <= position.turn && hexes.any(|hex| self.check_site(counter, *hex).is_ok())
            }
            _ => false,
        };
        let mut waiting: Vec<_> = self.unplaced().filter(|counter| is_due(counter)).collect();
        waiting
            .order_by(|one| (self.game.land.zone(one.zone).len(), one.zone != Zone::CitiesApart));
        waiting
    }

    /// The side's units that have yet to come into play.
    pub fn unplaced(&self) -> impl Iterator<Item = &'a Counter> {
        let (position, mut is_placed) = (self.position, in_turn(self.position.units.keys()));
        self.game.counters.ground.values().filter(move |one| {
            !is_placed(one.id)
                && one.nation.camp() == position.side
                && self.game.fields(one)
                && !position.eliminated.contains(&one.id)
                && !position.forfeited.contains(&one.id)
        })
    }

    fn check_site(&self, counter: &Counter, hex: Hex) -> Result<(), Fault> {
        let (id, zone) = (counter.id, counter.zone);
        let rule = if counter.turn.is_some() { "16.8" } else { "3.0" };
        let stack: Vec<_> =
            self.stack(hex).iter().map(|piece| piece.counter).chain([counter]).collect();
        let inside = self.game.land.zone(zone).contains(&hex) && is_apart(&stack);
        require!(inside, rule, "{id} must be placed {}", zone.words());
        require!(
            !self.has_units(hex, counter.nation.camp().enemy()),
            rule,
            "the enemy is in {hex}"
        );
        self.check_room(&[counter], hex)
    }

    /// Tries to find a hex for every waiting unit after one placement. Fails with one that has none.
    fn complete(&self, placed: Option<(&'a Counter, Hex)>) -> Result<(), UnitId> {
        let mut stacks = SortedMap::<Hex, Vec<&Counter>>::new();
        for (counter, hex) in
            self.pieces().iter().map(|piece| (piece.counter, piece.hex)).chain(placed)
        {
            stacks.entry(hex).or_default().push(counter);
        }
        for counter in self
            .waiting()
            .into_iter()
            .filter(|one| placed.is_none_or(|(done, _)| done.id != one.id))
        {
            let settles = |hex: &Hex| {
                let stack = stacks.entry(*hex).or_default();
                stack.push(counter);
                let fits = is_apart(stack) && crowding(stack).is_none();
                stack.truncate(stack.len() - usize::from(!fits));
                fits
            };
            self.game
                .land
                .zone(counter.zone)
                .iter()
                .any(settles)
                .then_some(())
                .ok_or(counter.id)?;
        }
        Ok(())
    }

    pub fn check_place(&self, unit: UnitId, hex: Hex) -> Result<(), Fault> {
        let counter = self.game.counters.unit(unit)?;
        let setting_up = self.position.phase == Phase::SetUp;
        let rule = if setting_up { "3.0" } else { "16.8" };
        require!(
            self.waiting().iter().any(|one| one.id == unit),
            rule,
            "{unit} is not waiting to be placed"
        );
        self.check_site(counter, hex)?;
        let crowded = |other| {
            Fault::against(rule, format!("{unit} in {hex} would leave no room for {other}"))
                .help("place that unit first")
        };
        if setting_up { self.complete(Some((counter, hex))).map_err(crowded) } else { Ok(()) }
    }

    /// The next placement of the suggested set-up.
    pub fn suggestion(&self) -> Option<Move> {
        let counter = *self.waiting().first()?;
        let mut hexes = self.game.land.zone(counter.zone).to_vec();
        hexes.order_by(|hex| counter.near.map(|near| near.distance(*hex)));
        let hex = hexes.into_iter().find(|hex| self.check_place(counter.id, *hex).is_ok())?;
        Some(Move::Place { unit: counter.id, hex })
    }
}

impl Play<'_, '_> {
    /// 16.8(3).
    pub fn forfeit_reinforcements(&mut self) {
        let field = self.field();
        let lost = field.is_held_by(self.game.land.kuwait_city, Camp::Iraq);
        let due = field
            .unplaced()
            .filter(|one| lost && one.turn.is_some_and(|turn| turn <= self.position.turn));
        let units: Vec<_> = due.map(|one| one.id).collect();
        if !units.is_empty() {
            self.position.forfeited.extend(&units);
            self.table.rule(Ruling::Forfeited { units });
        }
    }
}
