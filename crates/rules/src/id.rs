//! Short identifiers that are cheap to copy and safe in file names.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::SortedMap;

const CAPACITY: usize = 32;

/// One to 32 ASCII letters, digits and hyphens. Ids sort as their text does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id([u8; CAPACITY]);

impl Id {
    /// An id from text that the program itself supplies. Longer text is cut short.
    pub const fn of(text: &str) -> Self {
        let text = text.as_bytes();
        let mut bytes = [0; CAPACITY];
        let mut at = 0;
        while at < text.len() && at < CAPACITY {
            bytes[at] = text[at];
            at += 1;
        }
        Self(bytes)
    }

    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(CAPACITY);
        std::str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

impl Ord for Id {
    /// Rules compare ids more than they do anything else, and most differ in their first eight bytes.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let head = |Self([a, b, c, d, e, f, g, h, ..]): &Self| {
            u64::from_be_bytes([*a, *b, *c, *d, *e, *f, *g, *h])
        };
        match head(self).cmp(&head(other)) {
            // An id that ends within those bytes has nothing after them.
            Ordering::Equal if self.0[7] != 0 => self.0.cmp(&other.0),
            order => order,
        }
    }
}

impl PartialOrd for Id {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Each unit that is in both maps, with its value in each. One pass is quicker than a search for each.
pub fn in_both<'a, 'b, A, B>(
    first: &'a SortedMap<UnitId, A>,
    second: &'b SortedMap<UnitId, B>,
) -> impl Iterator<Item = (UnitId, &'a A, &'b B)> {
    let mut second = second.iter().peekable();
    first.iter().filter_map(move |(id, value)| {
        while second.next_if(|(other, _)| *other < id).is_some() {}
        Some((*id, value, second.next_if(|(other, _)| *other == id)?.1))
    })
}

/// Says whether each unit is in a set. The set and the questions must both be in id order.
pub fn in_turn<'a>(set: impl IntoIterator<Item = &'a UnitId>) -> impl FnMut(UnitId) -> bool {
    let mut set = set.into_iter().peekable();
    move |id| {
        while set.next_if(|other| **other < id).is_some() {}
        set.peek() == Some(&&id)
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if plain && (1..=CAPACITY).contains(&text.len()) {
            Ok(Self::of(text))
        } else {
            Err(format!("{text:?} is not an id: use 1 to {CAPACITY} letters, digits and hyphens"))
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// Stores a type as the text of its `Display` and `FromStr`, with a schema to match.
#[macro_export]
macro_rules! stored_as_text {
    ($type:ty, $name:literal, $pattern:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = <$crate::Name as serde::Deserialize>::deserialize(from)?;
                text.as_str().parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $crate::lexicon::text_schema(generator, $name, $pattern)
            }
        }
    };
}
pub use stored_as_text;

stored_as_text!(Id, "Id", "^[A-Za-z0-9-]{1,32}$");

/// Declares an [`Id`] that names one kind of thing.
#[macro_export]
macro_rules! id_type {
    (#[doc = $doc:literal] $name:ident) => {
        #[doc = $doc]
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord,
            serde::Serialize, serde::Deserialize,
        )]
        #[serde(transparent)]
        pub struct $name(pub $crate::Id);

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                if generator.contract().is_serialize() {
                    let pattern = "^[A-Za-z0-9-]{1,32}$";
                    return $crate::lexicon::text_schema(generator, stringify!($name), pattern);
                }
                let mut schema = generator.subschema_for::<$crate::Id>();
                schema.insert("description".to_owned(), $doc.trim().into());
                schema
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }

        impl From<$name> for $crate::Id {
            fn from(id: $name) -> Self {
                id.0
            }
        }
    };
}
pub use id_type;

id_type!(
    /// One of a game's sides, such as `coalition`.
    Side
);
id_type!(
    /// The id of a counter.
    UnitId
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_sort_as_text() {
        assert!(Id::of("US-1") < Id::of("US-101"));
        assert!(Id::of("US-101") < Id::of("US-1AD"));
        assert!(Id::of("Baghdad-north") < Id::of("Baghdad-south"));
        assert!(Id::of("Baghdad-") < Id::of("Baghdad-north"));
    }

    #[test]
    fn an_id_cannot_name_a_path() {
        for text in ["", "..", "a/b", "a\\b", "a b", &"x".repeat(33)] {
            assert!(text.parse::<Id>().is_err(), "{text}");
        }
    }
}
