//! The shapes of a game's stored tables, as its types give them.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

/// The schema of a stored type, with no references in it.
pub struct Outline(pub Schema);

impl Outline {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::default().for_serialize();
        let settings = settings.with(|settings| settings.inline_subschemas = true);
        Self(settings.into_generator().into_root_schema_for::<T>())
    }

    pub fn shape(&self) -> Shape<'_> {
        Shape(self.0.as_value())
    }
}

/// One part of an [`Outline`].
#[derive(Clone, Copy)]
pub struct Shape<'a>(&'a Value);

impl<'a> Shape<'a> {
    fn list(self, keyword: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.0.get(keyword).and_then(Value::as_array).into_iter().flatten()
    }

    /// An enum's variants, or else the shape itself.
    pub fn forms(self) -> Vec<Self> {
        let variants = self.list("oneOf").chain(self.list("anyOf"));
        let forms: Vec<Self> = variants.flat_map(|one| Self(one).forms()).collect();
        if forms.is_empty() { vec![self] } else { forms }
    }

    /// Whether it takes a JSON type, such as "object".
    pub fn is(self, json_type: &str) -> bool {
        self.0["type"] == json_type || self.list("type").any(|one| one == json_type)
    }

    /// The words that it is limited to.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.0.get("const").into_iter().chain(self.list("enum")).filter_map(Value::as_str)
    }

    /// For a type that is stored as text, what a lexicon knows it by.
    pub fn pattern(self) -> Option<&'a str> {
        self.0["pattern"].as_str()
    }

    fn entries(self, keyword: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let entries = self.0.get(keyword).and_then(Value::as_object).into_iter().flatten();
        entries.map(|(key, value)| (key.as_str(), Self(value)))
    }

    /// A table's fixed keys.
    pub fn keys(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.entries("properties")
    }

    pub fn key(self, key: &str) -> Option<Self> {
        self.0.get("properties")?.get(key).map(Self)
    }

    /// A map's values, with the pattern of its keys if they have one.
    pub fn map(self) -> Option<(Option<&'a str>, Self)> {
        let patterned =
            self.entries("patternProperties").map(|(keys, values)| (Some(keys), values));
        let free = self.0.get("additionalProperties").filter(|values| values.is_object());
        patterned.chain(free.map(|values| (None, Self(values)))).next()
    }

    pub fn items(self) -> Option<Self> {
        self.0.get("items").map(Self)
    }

    /// The key that tells this variant from the others, with its word.
    pub fn tag(self) -> Option<(&'a str, &'a str)> {
        self.keys().find_map(|(key, shape)| Some((key, shape.0.get("const")?.as_str()?)))
    }

    /// The doc comment.
    pub fn about(self) -> Option<&'a str> {
        self.0["description"].as_str()
    }
}
