//! A player that knows no game. It uses what is on the table, so that a demo has something to show.

use fieldpost_rules::seals::Sealing;
use fieldpost_rules::{Computer, Condition, Instruction, Name, Names, Order, Outcome, Task};

use crate::actions::keys::{COUNT, FOR, Number};
use crate::actions::{deck, hand, journal, roll, table};
use crate::rules::equipment::Marker;
use crate::rules::position::Position;
use crate::{OpenTable, Viewpoint};

/// How often each seat has the table before the computer players agree on a result.
const ROUNDS: u32 = 5;
const ATTACK: &str = "attack";

fn rolling(dice: &str, purpose: &str) -> Order {
    roll::ROLL
        .order()
        .set(&roll::NOTATION, roll::Notation(dice.to_owned()))
        .set(&FOR, Name::of(purpose))
}

impl OpenTable {
    fn round(&self, position: &Position) -> u32 {
        position.handovers / (self.sides.len() as u32).max(1) + 1
    }

    /// The markers of the first track on which each seat has its own.
    fn scores(&self) -> impl Iterator<Item = &Marker> + Clone {
        self.equipment.markers.iter().filter(|marker| marker.owner.is_some()).take(self.sides.len())
    }

    fn use_cards(&self, seat: Viewpoint<'_>) -> Vec<Order> {
        let held = seat.known.hand(seat.side).first();
        let play =
            held.map(|card| hand::PLAY.order().with(&hand::PLAYED, [self.equipment.label(card)]));
        let in_use = |one: &&crate::rules::cards::Deck| {
            seat.position.pile(one).cards + seat.position.pile(one).discarded() > 0
        };
        let refill =
            self.equipment.decks.iter().find(in_use).map(|one| match seat.position.drawable(one) {
                0 => deck::SHUFFLE.order().with(&deck::SHUFFLED, [&one.id]),
                left => {
                    let count = if held.is_none() { left.min(2) } else { 1 };
                    deck::DRAW
                        .order()
                        .with(&deck::DRAWN, [&one.id])
                        .set(&COUNT, Number(count as i32))
                }
            });
        play.into_iter().chain(refill).collect()
    }

    fn use_dice(&self, seat: Viewpoint<'_>, round: u32) -> Vec<Order> {
        let secret = seat.position.secret_rolls.iter().find(|roll| roll.side == seat.side);
        let search = match secret {
            Some(secret) => roll::REVEAL.order().set(&roll::WHICH, Name::of(secret.number)),
            None => rolling("d10", "A search behind the lines").set(&roll::SECRET, true),
        };
        let chart = self.equipment.charts.first().map(|chart| {
            let column = chart
                .columns
                .get(round as usize % chart.columns.len())
                .filter(|one| !one.is_empty());
            rolling("d6", "An assault")
                .with(&roll::CHART, [&chart.id])
                .set(&roll::COLUMN, column.map(Name::of))
        });
        let named =
            self.equipment.dice.first().map(|die| rolling(&format!("3 {}", die.id), "A skirmish"));
        [search, rolling("4d6<=2", "A bombardment")].into_iter().chain(chart).chain(named).collect()
    }

    /// An attack that scores on a high roll, after the next seat has had its say in every second round.
    fn attack(&self, seat: Viewpoint<'_>, round: u32) -> Vec<Instruction> {
        let next = self.next_seat(seat.position, seat.side);
        let ask = next.filter(|_| round.is_multiple_of(2)).map(|next| {
            table::ASK
                .order()
                .with(&table::ASKED, [next])
                .set(&FOR, Name::of("Any response to my attack?"))
        });
        let attack = Instruction {
            id: Some(Name::of(ATTACK)),
            ..Instruction::order(rolling("2d6+1", "An attack"))
        };
        let own = self
            .scores()
            .find(|marker| marker.owner.as_ref().is_some_and(|(side, _)| *side == seat.side));
        let won = Condition {
            result: [(Name::of(ATTACK), Names::of(["8+"]))].into(),
            ..Condition::default()
        };
        let score = own.map(|marker| Instruction::order(advancing(marker)).only_if(won));
        ask.map(Instruction::order).into_iter().chain([attack]).chain(score).collect()
    }
}

fn advancing(marker: &Marker) -> Order {
    journal::TRACK.order().with(&journal::MARKER, [&marker.id]).set(&journal::ADD, Number(1))
}

impl Computer for OpenTable {
    const OPEN_ENDED: bool = true;

    fn agreed_result(&self, position: &Position) -> Option<Outcome> {
        (self.round(position) > ROUNDS).then(|| {
            let best = self.scores().map(|marker| position.level(marker)).max();
            let leaders = self.scores().filter(|marker| Some(position.level(marker)) == best);
            let winners = leaders.filter_map(|marker| Some(marker.owner.as_ref()?.0));
            Outcome::new(winners, format!("the best score after {ROUNDS} rounds"))
        })
    }

    fn advise(&self, seat: Viewpoint<'_>) -> Vec<Instruction> {
        let (round, pass) = (self.round(seat.position), Instruction::plain(Task::Pass));
        if seat.position.asker().is_some() {
            let nothing = journal::SAY.order().set(&journal::WORDS, Name::of("No response."));
            return vec![Instruction::order(nothing), pass];
        }
        let leads = round > 1 && self.sides.first() == Some(&seat.side);
        let turn = self.equipment.markers.first().filter(|marker| leads && marker.owner.is_none());
        let plot = self.is_sample.then(|| Sealing::Seal {
            id: format!("plot-{round}"),
            text: format!(
                "{} marches {}.",
                seat.side,
                if round.is_multiple_of(2) { "east" } else { "west" }
            ),
            with: if self.sides.len() > 1 { self.sides.clone() } else { Vec::new() },
        });
        let orders = turn
            .map(advancing)
            .into_iter()
            .chain(self.use_cards(seat))
            .chain(self.use_dice(seat, round));
        (plot.map(|plot| Instruction::plain(Task::Sealing(plot))).into_iter())
            .chain(orders.map(Instruction::order))
            .chain(self.attack(seat, round))
            .chain([pass])
            .collect()
    }
}
