//! The table a game is played on: its dice, its record and the one door to its secrets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Dice, Die, Id, Roll, Rules, Side, SortedMap, chance};

/// Something that came out of the secret state and is now known to all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    pub about: Id,
    /// Absent when the answer was "nothing".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub value: Option<toml::Value>,
}

/// How the rules reach the secret state.
pub enum Oracle<'a, S> {
    /// The secrets themselves, with the dice for hidden draws. The referee holds
    /// the real ones; a rehearsal holds a sample that fits what one side knows.
    Holding(S, &'a mut dyn Dice),
    /// An auditor's: the facts that the turn file records, in order.
    Recorded(std::slice::Iter<'a, Fact>),
}

/// What happened out of sight. It goes into annexes only.
#[derive(Clone, Debug, Default)]
pub struct Backstage {
    pub rolls: Vec<Roll>,
    /// Lines for one side's own report.
    pub notes: Vec<(Side, String)>,
}

/// The secret dice and notes that rules may use behind the oracle.
pub struct Hidden<'a> {
    dice: &'a mut dyn Dice,
    backstage: &'a mut Backstage,
}

impl Hidden<'_> {
    pub fn roll(&mut self, die: Die) -> u32 {
        let roll = self.dice.roll(die);
        let value = roll.value;
        self.backstage.rolls.push(roll);
        value
    }

    pub fn draw<T: Ord>(&mut self, pool: &mut Vec<T>, purpose: &'static str) -> Option<T> {
        chance::draw(pool, |size| self.roll(Die::of(size, purpose)))
    }

    /// Tells one side, in its annex, what only it may know.
    pub fn tell(&mut self, side: impl Into<Side>, note: String) {
        self.backstage.notes.push((side.into(), note));
    }
}

/// Everything that rules may touch besides the public position.
pub struct Tabletop<'a, G: Rules> {
    dice: &'a mut dyn Dice,
    oracle: Oracle<'a, G::Secrets>,
    pub rolls: Vec<Roll>,
    pub rulings: Vec<G::Ruling>,
    /// For each ruling, how many of the rolls came before it.
    pub rolls_before: Vec<usize>,
    /// If they are being kept: the position on which each ruling of [`Self::rule_on`] was made.
    pub grounds: Option<SortedMap<usize, G::Position>>,
    pub facts: Vec<Fact>,
    pub backstage: Backstage,
    /// How often the rules went behind the oracle.
    pub hidden_steps: usize,
}

impl<'a, G: Rules> Tabletop<'a, G> {
    pub fn new(dice: &'a mut dyn Dice, oracle: Oracle<'a, G::Secrets>) -> Self {
        let (rolls, rulings, facts) = Default::default();
        Self {
            dice,
            oracle,
            rolls,
            rulings,
            rolls_before: Vec::new(),
            grounds: None,
            facts,
            backstage: Backstage::default(),
            hidden_steps: 0,
        }
    }

    /// A table with no secrets, for trying out a move.
    pub fn scratch(dice: &'a mut dyn Dice) -> Self {
        Self::new(dice, Oracle::Recorded([].iter()))
    }

    /// Rolls a die in everyone's sight.
    pub fn roll(&mut self, die: Die) -> u32 {
        let roll = self.dice.roll(die);
        let value = roll.value;
        self.rolls.push(roll);
        value
    }

    pub fn rule(&mut self, ruling: G::Ruling) {
        self.rulings.push(ruling);
        self.rolls_before.push(self.rolls.len());
    }

    /// Records a ruling whose working a report will read from the position as it now stands.
    pub fn rule_on(&mut self, position: &G::Position, ruling: G::Ruling) {
        if let Some(grounds) = &mut self.grounds {
            grounds.insert(self.rulings.len(), position.clone());
        }
        self.rule(ruling);
    }

    /// Records a ruling ahead of those from `index` on, none of which rolled or has grounds.
    pub fn rule_ahead_of(&mut self, index: usize, ruling: G::Ruling) {
        self.rulings.insert(index, ruling);
        self.rolls_before.insert(index, self.rolls.len());
    }

    /// Changes the secret state in a way that shows nothing in public.
    pub fn conceal(&mut self, change: impl FnOnce(&mut G::Secrets, &mut Hidden<'_>)) {
        self.hidden_steps += 1;
        if let Oracle::Holding(secrets, dice) = &mut self.oracle {
            change(secrets, &mut Hidden { dice: &mut **dice, backstage: &mut self.backstage });
        }
    }

    /// Changes the secret state in a way that the mover could foresee, such as playing from their own hand.
    pub fn rearrange(&mut self, change: impl FnOnce(&mut G::Secrets, &mut Backstage)) {
        if let Oracle::Holding(secrets, _) = &mut self.oracle {
            change(secrets, &mut self.backstage);
        }
    }

    /// Asks the secret state something, and makes the answer a public [`Fact`].
    ///
    /// In an audit the answer is whatever the referee recorded, so the rules
    /// must cope with any value of `T`.
    pub fn disclose<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        about: &'static str,
        ask: impl FnOnce(&mut G::Secrets, &mut Hidden<'_>) -> T,
    ) -> T {
        self.hidden_steps += 1;
        let answer = match &mut self.oracle {
            Oracle::Holding(secrets, dice) => {
                ask(secrets, &mut Hidden { dice: &mut **dice, backstage: &mut self.backstage })
            }
            Oracle::Recorded(facts) => {
                let recorded = facts.next().and_then(|fact| fact.value.as_ref());
                recorded.and_then(|value| crate::reading::stored(value).ok()).unwrap_or_default()
            }
        };
        self.facts.push(Fact { about: Id::of(about), value: toml::Value::try_from(&answer).ok() });
        answer
    }

    /// Whether anything has happened that no player could have foreseen.
    pub fn has_chanced(&self) -> bool {
        !self.rolls.is_empty() || self.hidden_steps > 0
    }

    /// The rulings that came before any die.
    pub fn unrolled(&self) -> impl Iterator<Item = &G::Ruling> {
        self.rulings.iter().take(self.rolls_before.partition_point(|rolls| *rolls == 0))
    }

    /// Whether anything hidden has been drawn, or shown to anyone.
    pub fn has_shown_secrets(&self) -> bool {
        let Backstage { rolls, notes } = &self.backstage;
        !self.facts.is_empty() || !rolls.is_empty() || !notes.is_empty()
    }

    /// The secret state, for the referee's annexes. Rules code must not call this.
    pub fn unseal(&self) -> Option<&G::Secrets> {
        match &self.oracle {
            Oracle::Holding(secrets, _) => Some(secrets),
            Oracle::Recorded(_) => None,
        }
    }
}
