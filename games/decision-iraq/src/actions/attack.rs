//! Attacking (14.0), with the attacker's choices during the conflict.

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Name, Order, Reading, UnitId};

use super::names::{Glossary, TALLIES, column, enemy_unit, own_unit, spot, stack_in};
use super::timing::in_phase;
use crate::rules::charts::{Column, Crt};
use crate::rules::chits::{Chit, Use};
use crate::rules::counters::Role;
use crate::rules::field::{Field, ids};
use crate::rules::hands::{check_hand, holds};
use crate::rules::moves::{Due, Move, Tally};
use crate::rules::position::{Attack, Phase, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use crate::{Action, Chooser, NameKey, Next};

const TABLES: Glossary<Crt> = Glossary(
    "table",
    &[("civic-action", Crt::CivicAction), ("guerrilla", Crt::Guerrilla), ("kinetic", Crt::Kinetic)],
);
const ATTACK_CHITS: Glossary<Chit> = Glossary(
    "chit for an attack called",
    &[("infowar", Chit::Infowar), ("isr", Chit::Isr), ("tactical-edge", Chit::TacticalEdge)],
);

pub const TARGET: NameKey<Spot> =
    NameKey::one("attack", spot, "\"Fallujah\", or \"Fallujah underground\".");
pub const TABLE: NameKey<Crt> = NameKey::some(
    "table",
    |_, _, name| TABLES.read(name),
    "The first of these that can be used: \"civic-action\", \"guerrilla\", \"kinetic\".",
);
pub const WITH: NameKey<UnitId> = NameKey::list(
    "with",
    own_unit,
    "The attackers; without it, every unit that can take part, except a base.",
)
.optional()
.or_stacks(|game, seat, _, place| stack_in(game, seat, place, |_, piece| !piece.is(Role::Base)));
const AGAINST: NameKey<UnitId> = NameKey::list(
    "against",
    enemy_unit,
    "The defenders, when a base lets you divide the attack (27.7).",
)
.optional();
const SUICIDE: ValueKey<bool> =
    ValueKey::new("suicide", "Make it a suicide attack (27.6).").or_blank();
pub const PLAY: NameKey<Chit> = NameKey::list(
    "play",
    |_, _, name| ATTACK_CHITS.read(name),
    "Chits to play when their moment comes: \"isr\", \"tactical-edge\", \"infowar\".",
)
.or_empty()
.always_asked();
const AIRSTRIKE: ValueKey<bool> = ValueKey::new(
    "airstrike",
    "Commit an airstrike, or keep it back whatever your standing orders say.",
)
.optional();
pub const COLUMN: NameKey<Column> =
    NameKey::one("column", column, "The column for the airstrike; without it, the highest.")
        .optional();
const POINTS: NameKey<Tally> = NameKey::one(
    "points",
    |_, _, name| TALLIES.read(name),
    "\"add\" or \"deduct\", if you take the points.",
)
.optional();
const OCCUPY: NameKey<UnitId> =
    NameKey::list("occupy", own_unit, "The attackers to enter emptied boxes, as many as fit.")
        .optional();

pub const ATTACK: Action = Action::new("Attack a region's open, or its underground, on the first `table` that is allowed. Finish one region before the next (14.4).", &[&TARGET, &TABLE, &WITH, &AGAINST, &SUICIDE, &PLAY, &AIRSTRIKE, &COLUMN, &POINTS, &OCCUPY], |game, seat, _| in_phase(game, seat, Phase::Conflict), attack).confirmed().on_click();

/// An attack order declares its attack, then answers the attacker's decisions in it.
fn attack(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let (order, chits) = (chooser.order, chooser.named_once(&PLAY)?);
    let plays = |chit| chits.contains(&chit) && holds(chooser.seat, chit);
    let declared = chooser.done.iter().any(|play| matches!(play, Move::Attack(_)));
    let play = match field.position.due() {
        Due::Phase(Phase::Conflict) if !declared => return declare(field, chooser).map(Some),
        Due::Step(Step::TacticalEdge { .. }) if plays(Chit::TacticalEdge) => {
            Some(Move::Play { effect: Use::TacticalEdge })
        }
        Due::Step(Step::InfoWar { .. }) if plays(Chit::Infowar) => {
            Some(Move::Play { effect: Use::Infowar })
        }
        Due::Step(Step::Airstrike) => {
            let column = chooser.named(&COLUMN)?.pop();
            let wanted = AIRSTRIKE.of(order).or(column.map(|_| true));
            wanted.map(|wanted| if wanted { field.airstrike_on(column) } else { Move::Pass })
        }
        Due::Step(Step::Points { .. }) => {
            chooser.named(&POINTS)?.pop().map(|tally| Move::Points { tally })
        }
        Due::Step(Step::Occupy { boxes }) if OCCUPY.is_in(order) => {
            Some(field.occupy_with(*boxes, &chooser.named_once(&OCCUPY)?))
        }
        _ => None,
    };
    Ok(play.map(Reading::from))
}

impl Field<'_> {
    /// What an attack order means to add once it is declared: its chits, and an airstrike's column.
    pub fn backing(&self, order: &Order, attack: &Attack) -> (Vec<Chit>, Option<Column>) {
        let (game, side) = (self.game, self.phasing().into());
        let chits = PLAY.names(order).resolve(|name| ATTACK_CHITS.read(name)).unwrap_or_default();
        let picked = COLUMN.names(order).0.pop().and_then(|name| column(game, side, &name).ok());
        let strikes = AIRSTRIKE.of(order).unwrap_or(picked.is_some())
            && self.phasing() == Camp::Counterinsurgent
            && self.check_air_target(attack.target, attack.table).is_ok();
        let last = game.charts.grid(attack.table).last_column();
        (chits, Some(picked.unwrap_or(last)).filter(|column| strikes && *column <= last))
    }
}

/// The attack, or the ISR that must come before it. The chit is spent only on an attack that it makes legal.
fn declare(field: &Field<'_>, chooser: &Chooser<'_>) -> Result<Reading<Move>, Fault> {
    let (seat, first) = (chooser.seat, chooser.is_first_move());
    let target = chooser.one(&TARGET, "What is attacked?", || {
        field.targets().map(|at| Offer::from(field.offer(at)).shown_by(ids(field.defenders(at))))
    })?;
    let unscouted = target.underground && !field.position.done.isr.contains(&target.region);
    let tables = || TABLES.offers(|table| Some(table.to_string()));
    let table = chooser.best(&TABLE, "On which table?", tables)?;
    let chits = chooser.set(&PLAY, "Play chits in this attack?", |_| {
        let useful = |chit| chit != Chit::Isr || unscouted && table.contains(&Crt::Kinetic);
        ATTACK_CHITS.offers(|chit| (holds(seat, chit) && useful(chit)).then(|| chit.to_string()))
    })?;
    ask_the_rest(field, chooser, target)?;

    let scouts = first && unscouted && chits.contains(&Chit::Isr);
    let attempt = |table| {
        if !scouts || table != Crt::Kinetic {
            return draw_up(field, chooser, target, table);
        }
        let isr = Move::Play { effect: Use::Kinetic { region: target.region } };
        let mut scouted = field.position.clone();
        scouted.done.isr.insert(target.region);
        draw_up(&field.game.field(&scouted), chooser, target, table)?;
        check_hand(seat, &isr).map(|()| isr.into())
    };
    chooser.first(&TABLE, "On which table?", tables, attempt).map_err(|fault| {
        let is_blamed = |name: &Name| fault.word.as_deref() == Some(name.as_str());
        let about_table = TABLE.names(chooser.order).iter().any(is_blamed);
        match TARGET.names(chooser.order).0.pop() {
            Some(target) if about_table => fault.word(target),
            _ => fault,
        }
    })
}

/// Asks for what most attacks leave out, and for what is wanted once the die is rolled.
fn ask_the_rest(field: &Field<'_>, chooser: &Chooser<'_>, target: Spot) -> Result<(), Fault> {
    let able = || ids(field.able_to_attack(target));
    chooser.set(&WITH, "Which units attack?", |_| able())?;
    chooser.set(&AGAINST, "Against which units?", |_| {
        let defenders = ids(field.defenders(target));
        let divides = field.game.options.base_coordination && defenders.len() > 1;
        defenders.into_iter().filter(move |_| divides)
    })?;
    chooser.value(&SUICIDE, "A suicide attack?", || {
        [Offer::of(true).label("Make it a suicide attack")]
    })?;
    let in_the_air = field.phasing() == Camp::Counterinsurgent && field.position.airstrikes > 0;
    let strikes = chooser.maybe(&AIRSTRIKE, "Commit an airstrike?", || {
        let both = [Offer::of(true).label("Commit one"), Offer::of(false).label("Keep it back")];
        both.into_iter().filter(|_| in_the_air)
    })?;
    chooser.best(&COLUMN, "The airstrike's column?", || {
        field.columns().filter(|_| strikes == Some(true))
    })?;
    chooser.best(&POINTS, "What if you take the points?", || {
        Tally::offers().into_iter().map(|offer| offer.uncertain(true))
    })?;
    chooser.set(&OCCUPY, "Which units enter emptied boxes?", |_| {
        let entering = able().into_iter().filter(|_| target.underground);
        entering.map(|id| Offer::unit(id).uncertain(true))
    })?;
    Ok(())
}

/// An attack goes in whole or not at all, unless an odds condition guards it.
fn draw_up(
    field: &Field<'_>,
    chooser: &Chooser<'_>,
    target: Spot,
    table: Crt,
) -> Result<Reading<Move>, Fault> {
    let order = chooser.order;
    let mut attack =
        Attack { suicide: SUICIDE.of(order) == Some(true), ..field.full_attack(target, table) };
    let mut missing = Vec::new();
    if WITH.is_in(order) {
        let able = ids(field.able_to_attack(target));
        let named = chooser.named_once(&WITH)?.into_iter();
        (attack.attackers, missing) =
            named.partition(|id| !chooser.odds_guarded || able.contains(id));
    }
    if AGAINST.is_in(order) {
        attack.defenders = chooser.named_once(&AGAINST)?;
    }
    field.check_attack(&attack)?;
    let strikes = AIRSTRIKE.of(order) == Some(true);
    if strikes && field.position.airstrikes > 0 {
        let ours = field.phasing() == Camp::Counterinsurgent;
        require!(ours, "22.1", "only the Counterinsurgent has airstrikes");
        field.check_air_target(target, table)?;
    }
    let grounded = strikes && field.position.airstrikes == 0;
    let remark = (!missing.is_empty())
        .then(|| format!("{} cannot take part", list(&missing)))
        .or_else(|| grounded.then(|| "no airstrike is available".to_owned()));
    Ok(Reading { play: Move::Attack(attack), remark })
}
