//! The one way from TOML into a type, whether a person typed it or Fieldpost stored it.
//!
//! The `toml` crate has several deserialisers, and each is compiled afresh for every type that it
//! reads. Their errors are only text. This one is compiled once a type, and gives a [`Mistake`].

use std::ops::Range;
use std::{array, iter, slice};

use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Unexpected, Visitor};
use toml::de::{DeString, DeTable, DeValue};
use toml::value::Datetime;
use toml::{Spanned, Table, Value};
use toml_datetime::de::DatetimeDeserializer;

use crate::mistakes::Mistake;

/// A value, and where in a file it stands.
#[derive(Clone)]
pub struct Node<'a> {
    source: Source<'a>,
    span: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Typed(&'a DeValue<'a>),
    TypedTable(&'a DeTable<'a>),
    Stored(&'a Value),
    /// Without these keys.
    StoredTable(&'a Table, &'a [&'a str]),
    Key(&'a str),
    /// The name of a field that is not written out.
    Field(&'static str),
    Offset(usize),
}

/// What is left of a list.
enum Items<'a> {
    Typed(slice::Iter<'a, Spanned<DeValue<'a>>>),
    Stored(slice::Iter<'a, Value>),
}

/// What is left of a table.
enum Pairs<'a> {
    Typed(toml::map::Iter<'a, Spanned<DeString<'a>>, Spanned<DeValue<'a>>>),
    /// Without these keys.
    Stored(toml::map::Iter<'a, String, Value>, &'a [&'a str]),
    /// A record that is written as a list.
    Listed(iter::Zip<Fields, Items<'a>>),
    /// A value's start, its end and itself.
    Spanned(iter::Zip<Fields, array::IntoIter<Node<'a>, 3>>),
}

type Fields = slice::Iter<'static, &'static str>;

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        match self {
            Self::Typed(items) => items.next().map(Node::from),
            Self::Stored(items) => items.next().map(Node::from),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::Typed(items) => items.size_hint(),
            Self::Stored(items) => items.size_hint(),
        }
    }
}

impl ExactSizeIterator for Items<'_> {}

impl<'a> Iterator for Pairs<'a> {
    type Item = (Node<'a>, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let named = |(name, value): (&&'static str, _)| (Source::Field(name).into(), value);
        match self {
            Self::Typed(pairs) => pairs.next().map(|(key, value)| {
                let source = Source::Key(key.get_ref());
                (Node { source, span: Some(key.span()) }, value.into())
            }),
            Self::Stored(pairs, without) => pairs
                .find(|(key, _)| !without.contains(&key.as_str()))
                .map(|(key, value)| (Source::Key(key).into(), value.into())),
            Self::Listed(pairs) => pairs.next().map(named),
            Self::Spanned(pairs) => pairs.next().map(named),
        }
    }
}

enum Shape<'a> {
    Text(&'a str),
    Whole(i64),
    Large(u64),
    Fraction(f64),
    Flag(bool),
    Date(Datetime),
    List(Items<'a>),
    Table(Pairs<'a>),
}

impl<'a> From<&'a Spanned<DeValue<'a>>> for Node<'a> {
    fn from(value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source: Source::Typed(value.get_ref()), span: Some(value.span()) }
    }
}

impl<'a> From<&'a Value> for Node<'a> {
    fn from(value: &'a Value) -> Self {
        Source::Stored(value).into()
    }
}

impl<'a> From<&'a Table> for Node<'a> {
    fn from(table: &'a Table) -> Self {
        Self::without(table, &[])
    }
}

impl<'a> From<Source<'a>> for Node<'a> {
    fn from(source: Source<'a>) -> Self {
        Self { source, span: None }
    }
}

impl<'a> Node<'a> {
    pub fn table(table: &'a DeTable<'a>, span: Range<usize>) -> Self {
        Self { source: Source::TypedTable(table), span: Some(span) }
    }

    pub fn without(table: &'a Table, keys: &'a [&'a str]) -> Self {
        Source::StoredTable(table, keys).into()
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Mistake> {
        self.feed(std::marker::PhantomData)
    }

    /// A mistake that has no place yet is put at this value.
    fn feed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        let span = self.span.clone();
        seed.deserialize(self).map_err(|mistake| mistake.within(span))
    }

    fn shape(&self) -> Result<Shape<'a>, Mistake> {
        let too_large = || Mistake::custom("this number is too large");
        Ok(match self.source {
            Source::Key(text) | Source::Field(text) => Shape::Text(text),
            Source::Offset(at) => Shape::Large(at as u64),
            Source::TypedTable(table) | Source::Typed(DeValue::Table(table)) => {
                Shape::Table(Pairs::Typed(table.iter()))
            }
            Source::Typed(DeValue::String(text)) => Shape::Text(text),
            Source::Typed(DeValue::Integer(number)) => {
                let (digits, radix) = (number.as_str(), number.radix());
                let large = |_| u64::from_str_radix(digits, radix).map(Shape::Large);
                i64::from_str_radix(digits, radix)
                    .map(Shape::Whole)
                    .or_else(large)
                    .map_err(|_| too_large())?
            }
            Source::Typed(DeValue::Float(number)) => {
                Shape::Fraction(number.as_str().parse().map_err(|_| too_large())?)
            }
            Source::Typed(DeValue::Boolean(flag)) | Source::Stored(Value::Boolean(flag)) => {
                Shape::Flag(*flag)
            }
            Source::Typed(DeValue::Datetime(date)) | Source::Stored(Value::Datetime(date)) => {
                Shape::Date(*date)
            }
            Source::Typed(DeValue::Array(items)) => Shape::List(Items::Typed(items.iter())),
            Source::StoredTable(table, without) => {
                Shape::Table(Pairs::Stored(table.iter(), without))
            }
            Source::Stored(Value::Table(table)) => Shape::Table(Pairs::Stored(table.iter(), &[])),
            Source::Stored(Value::String(text)) => Shape::Text(text),
            Source::Stored(Value::Integer(number)) => Shape::Whole(*number),
            Source::Stored(Value::Float(number)) => Shape::Fraction(*number),
            Source::Stored(Value::Array(items)) => Shape::List(Items::Stored(items.iter())),
        })
    }

    fn items(&self, wanted: &dyn de::Expected) -> Result<Items<'a>, Mistake> {
        match self.shape()? {
            Shape::List(items) => Ok(items),
            other => Err(other.is_not(wanted)),
        }
    }

    /// A record may also be written as a list of its fields, in order.
    fn entries(
        &self,
        name: &'static str,
        fields: &'static [&'static str],
        wanted: &dyn de::Expected,
    ) -> Result<Entries<'a>, Mistake> {
        let pairs: Pairs<'a> = if serde_spanned::de::is_spanned(name) {
            let Range { start, end } = self.span.clone().unwrap_or(0..0);
            let values = [Source::Offset(start).into(), Source::Offset(end).into(), self.clone()];
            Pairs::Spanned(fields.iter().zip(values))
        } else {
            match self.shape()? {
                Shape::Table(pairs) => pairs,
                Shape::List(items) if !fields.is_empty() && items.len() <= fields.len() => {
                    Pairs::Listed(fields.iter().zip(items))
                }
                other => return Err(other.is_not(wanted)),
            }
        };
        Ok(Entries { pairs, value: None })
    }

    /// A key is text, but may be read as a number.
    fn number(&self, wanted: &dyn de::Expected) -> Result<Result<i64, u64>, Mistake> {
        match (self.source, self.shape()?) {
            (Source::Key(text), _) if let Ok(number) = text.parse() => Ok(Ok(number)),
            (_, Shape::Whole(number)) => Ok(Ok(number)),
            (_, Shape::Large(number)) => Ok(Err(number)),
            (_, other) => Err(other.is_not(wanted)),
        }
    }

    fn variant(self) -> Result<Variant<'a>, Mistake> {
        let wanted = "a word in quotes, or a table with one key";
        match self.shape()? {
            Shape::Text(_) => Ok(Variant { name: self, content: None }),
            Shape::Table(mut pairs) => match (pairs.next(), pairs.next()) {
                (Some((name, content)), None) => Ok(Variant { name, content: Some(content) }),
                _ => Err(Shape::Table(pairs).is_not(&wanted)),
            },
            other => Err(other.is_not(&wanted)),
        }
    }
}

impl Shape<'_> {
    fn is_not(&self, wanted: &dyn de::Expected) -> Mistake {
        let found = match self {
            Self::Text(text) => Unexpected::Str(text),
            Self::Whole(number) => Unexpected::Signed(*number),
            Self::Large(number) => Unexpected::Unsigned(*number),
            Self::Fraction(number) => Unexpected::Float(*number),
            Self::Flag(flag) => Unexpected::Bool(*flag),
            Self::Date(_) => Unexpected::Other("a date"),
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) => Unexpected::Map,
        };
        Mistake::invalid_type(found, wanted)
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            match self.number(&visitor)? {
                Ok(number) => visitor.visit_i64(number),
                Err(large) => visitor.visit_u64(large),
            }
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.shape()? {
            Shape::Text(text) => visitor.visit_str(text),
            Shape::Whole(number) => visitor.visit_i64(number),
            Shape::Large(number) => visitor.visit_u64(number),
            Shape::Fraction(number) => visitor.visit_f64(number),
            Shape::Flag(flag) => visitor.visit_bool(flag),
            Shape::Date(date) => visitor.visit_map(DatetimeDeserializer::new(date)),
            Shape::List(items) => visitor.visit_seq(items),
            Shape::Table(pairs) => visitor.visit_map(Entries { pairs, value: None }),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.shape()? {
            Shape::Text(text) => visitor.visit_str(text),
            other => Err(other.is_not(&"a word in quotes")),
        }
    }

    /// `Spanned` borrows the names of its fields.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match (self.source, self.shape()?) {
            (Source::Field(name), _) => visitor.visit_borrowed_str(name),
            (_, Shape::Text(text)) => visitor.visit_str(text),
            (_, other) => Err(other.is_not(&visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let items = self.items(&visitor)?;
        visitor.visit_seq(items)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.deserialize_struct("", &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let entries = self.entries(name, fields, &"a table")?;
        visitor.visit_map(entries)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_enum(self.variant()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    whole_numbers! {
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char string bytes byte_buf unit unit_struct tuple_struct
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        let Some(item) = self.next() else { return Ok(None) };
        item.feed(seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.len())
    }
}

struct Entries<'a> {
    pairs: Pairs<'a>,
    value: Option<Node<'a>>,
}

impl<'a> Entries<'a> {
    fn take_key(&mut self) -> Option<Node<'a>> {
        let (key, value) = self.pairs.next()?;
        self.value = Some(value);
        Some(key)
    }

    fn take_value(&mut self) -> Result<Node<'a>, Mistake> {
        self.value.take().ok_or_else(|| Mistake::custom("a value has no key"))
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        let Some(key) = self.take_key() else { return Ok(None) };
        key.feed(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        self.take_value()?.feed(seed)
    }
}

/// One of an enum's choices, with whatever it holds.
struct Variant<'a> {
    name: Node<'a>,
    content: Option<Node<'a>>,
}

impl<'a> Variant<'a> {
    fn content(self) -> Result<Node<'a>, Mistake> {
        self.content.ok_or_else(|| Mistake::custom("this choice needs a value"))
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Mistake;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mistake> {
        Ok((self.name.clone().feed(seed)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Result<(), Mistake> {
        let Some(content) = self.content else { return Ok(()) };
        let mut shape = content.shape()?;
        let is_empty = match &mut shape {
            Shape::List(items) => items.next().is_none(),
            Shape::Table(pairs) => pairs.next().is_none(),
            _ => false,
        };
        if is_empty { Ok(()) } else { Err(shape.is_not(&"nothing")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        self.content()?.feed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        de::Deserializer::deserialize_seq(self.content()?, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        de::Deserializer::deserialize_struct(self.content()?, "", fields, visitor)
    }
}
