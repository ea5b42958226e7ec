//! What a template says, with a sample of each order that fits this table.

use fieldpost_rules::writing::string;
use fieldpost_rules::{Briefing, Section};

use crate::{OpenTable, Viewpoint};

type Sample = (&'static str, String);

impl OpenTable {
    pub(super) fn brief(&self, seat: Viewpoint<'_>) -> Briefing {
        let duty = match seat.position.asker() {
            Some(asker) => format!("{asker} has asked you to respond. Do what you need, then hand the table back."),
            None => "You have the table, and keep it until you hand it on. You may send several files before that.".to_owned(),
        };
        let charts = self
            .equipment
            .charts
            .iter()
            .map(|chart| format!("{}: {}", chart.id, chart.columns.join(", ")));
        let mut sections = vec![Section::new("Your move", [duty])];
        sections.extend(self.sections(seat.position, seat.known));
        sections.extend(
            (!self.equipment.charts.is_empty())
                .then(|| Section::new("Charts, and their columns", charts)),
        );
        let examples =
            [self.dice_samples(seat), self.card_samples(seat), self.table_samples(seat)].concat();
        Briefing { sections, suggested: String::new(), examples }
    }

    fn dice_samples(&self, seat: Viewpoint<'_>) -> Vec<Sample> {
        let mut samples = vec![("roll", "roll = \"2d6+1\"\nfor = \"Attack on Sedan\"".to_owned())];
        samples.extend(self.equipment.charts.first().map(|chart| {
            let column = chart.columns.first().filter(|heading| !heading.is_empty());
            let column =
                column.map(|heading| format!("\ncolumn = {}", string(heading))).unwrap_or_default();
            (
                "roll",
                format!(
                    "roll = \"d6\"\nfor = \"Attack on Sedan\"\nchart = {}{column}\nmodifier = -1",
                    string(&chart.id)
                ),
            )
        }));
        samples.extend(
            self.equipment.dice.first().map(|die| ("roll", format!("roll = \"3 {}\"", die.id))),
        );
        let own = seat.position.secret_rolls.iter().find(|roll| roll.side == seat.side);
        samples.extend(own.map(|roll| ("reveal", format!("reveal = {}", roll.number))));
        samples
    }

    fn card_samples(&self, seat: Viewpoint<'_>) -> Vec<Sample> {
        let (position, mut samples) = (seat.position, Vec::new());
        let decks = &self.equipment.decks;
        let mut add = |verb: &'static str, value: &str, more: &str| {
            samples.push((verb, format!("{verb} = {}{more}", string(value))));
        };
        if let Some(deck) = decks.iter().find(|deck| position.drawable(deck) > 0).or(decks.first())
        {
            for (verb, more) in
                [("draw", "\ncount = 2"), ("deal", "\ncount = 2"), ("look", ""), ("shuffle", "")]
            {
                add(verb, &deck.id.0, more);
            }
        }
        let other = self.next_seat(position, seat.side);
        if let Some(card) =
            seat.known.hand(seat.side).first().map(|card| self.equipment.label(card))
        {
            for (verb, more) in
                [("play", ""), ("discard", ""), ("remove", ""), ("return", "\non = \"top\"")]
            {
                add(verb, card, more);
            }
            if let Some(other) = other {
                add("give", card, &format!("\nto = \"{other}\""));
                add("show", other.0.as_str(), "");
            }
        }
        if let Some(laid) = position.face_down.iter().find(|laid| laid.side == seat.side) {
            ["turn_up", "take_back"]
                .into_iter()
                .for_each(|verb| add(verb, &format!("#{}", laid.number), ""));
        }
        if let Some(card) = position.decks.values().find_map(|pile| pile.discards.last()) {
            add("retrieve", self.equipment.label(card), "");
        }
        if let Some(holder) = position.hands.keys().find(|holder| **holder != seat.side) {
            add("take", holder.0.as_str(), "");
        }
        samples
    }

    fn table_samples(&self, seat: Viewpoint<'_>) -> Vec<Sample> {
        let track = self
            .equipment
            .markers
            .first()
            .map(|one| ("track", format!("track = {}\nadd = 1", string(&one.id))));
        let mut samples: Vec<Sample> = track.into_iter().collect();
        samples.push(("say", "say = \"The Guard advances.\"".to_owned()));
        let next = self.next_seat(seat.position, seat.side);
        match (seat.position.asker(), next) {
            (Some(_), _) => samples.push(("hand_back", "hand_back = true".to_owned())),
            (None, Some(next)) => samples.extend([
                ("ask", format!("ask = \"{next}\"\nfor = \"Any combat cards?\"")),
                ("hand_to", format!("hand_to = \"{next}\"")),
            ]),
            (None, None) => {}
        }
        samples
    }
}
