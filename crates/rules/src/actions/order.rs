//! One order, as far as it is written.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use toml::{Table, Value};

use super::{Action, Form, NameKey, Presence, ValueKey};
use crate::{Orders, Rules, SortedMap};

/// A verb and the values of its action's keys. It is stored as one table under the verb.
#[derive(Clone, Debug, Default)]
pub struct Order {
    verb: Word,
    keys: Vec<(Word, Value)>,
}

/// An action's own word, or one that was read from a stored order.
type Word = Cow<'static, str>;

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        (&self.verb, self.keys.len()) == (&other.verb, other.keys.len())
            && self.keys.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl Order {
    pub(super) fn blank(verb: &'static str) -> Self {
        Self { verb: verb.into(), keys: Vec::new() }
    }

    pub fn verb(&self) -> &str {
        &self.verb
    }

    pub fn is<G: Orders>(&self, action: &Action<G>) -> bool {
        self.verb == action.verb()
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.keys.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Sets a key, and puts it last. A value that says no more than its absence is not kept.
    pub fn put(&mut self, form: &Form, value: Value) {
        self.keys.retain(|(name, _)| name != form.name);
        let blank = match &value {
            Value::Array(items) => items.is_empty(),
            Value::Boolean(given) => !given,
            Value::Integer(number) => *number == 0,
            _ => false,
        };
        if !blank || form.presence != Presence::BlankIfAbsent {
            self.keys.push((form.name.into(), value));
        }
    }

    /// With these names in a key. A key of one name takes the first, and is left out if there is none.
    pub fn with<G: Rules, T>(
        mut self,
        key: &NameKey<G, T>,
        names: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let mut names = names.into_iter().map(|name| Value::String(name.to_string()));
        let value =
            if key.form.is_list { Some(Value::Array(names.collect())) } else { names.next() };
        value.into_iter().for_each(|value| self.put(&key.form, value));
        self
    }

    /// With a value in a key, if there is one.
    pub fn set<V: Serialize>(mut self, key: &ValueKey<V>, value: impl Into<Option<V>>) -> Self {
        if let Some(value) = value.into().and_then(|value| Value::try_from(value).ok()) {
            self.put(&key.form, value);
        }
        self
    }
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let keys = self.keys.iter().map(|(key, value)| (key.to_string(), value.clone()));
        to.collect_map([(&self.verb, keys.collect::<Table>())])
    }
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut stored = SortedMap::<String, Table>::deserialize(from)?;
        match stored.pop_first() {
            Some((verb, keys)) if stored.is_empty() => {
                let keys = keys.into_iter().map(|(key, value)| (key.into(), value)).collect();
                Ok(Self { verb: verb.into(), keys })
            }
            _ => Err(de::Error::custom("an order has one verb")),
        }
    }
}
