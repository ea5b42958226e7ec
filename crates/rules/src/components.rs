//! Maps, counters and charts: the TOML files that a game is played with.

use std::collections::BTreeMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::de::DeTable;

use super::{About, Fault, SizeLimit, letter_case, mistakes};

/// Where a component's values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// Printed in the rulebook.
    Rulebook,
    /// Our own design, in place of a printed part.
    StandIn,
    /// Entered by an owner of the printed game.
    Owner,
}

/// The names of the parts that are stand-ins.
pub fn stand_ins(parts: impl IntoIterator<Item = (&'static str, Source)>) -> Vec<&'static str> {
    parts
        .into_iter()
        .filter_map(|(name, source)| (source == Source::StandIn).then_some(name))
        .collect()
}

/// A mistake in a component file.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub file: String,
    pub span: Option<Range<usize>>,
    pub message: String,
}

/// The text of each component file, by file name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Components(pub BTreeMap<String, String>);

impl Components {
    pub fn built_in(about: &About) -> Self {
        // A checkout on Windows may have changed the line ends.
        let files = about.components.iter();
        Self(files.map(|(name, text)| ((*name).to_owned(), text.replace("\r\n", "\n"))).collect())
    }

    pub fn parse<T: DeserializeOwned>(&self, file: &str) -> Result<T, Vec<Flaw>> {
        let flaw = |span, fault: Fault| {
            vec![Flaw { file: file.to_owned(), span, message: fault.with_help() }]
        };
        let text =
            self.0.get(file).ok_or_else(|| flaw(None, Fault::new("this file is missing")))?;
        SizeLimit::TYPED.check(text).map_err(|fault| flaw(None, fault))?;
        let table = DeTable::parse(text)
            .map_err(|error| flaw(error.span(), mistakes::syntax(text, &error)))?;
        letter_case::read(table).map_err(|mistake| flaw(mistake.span(), mistake.fault()))
    }

    /// A flaw that points at the last place where `file` has `needle`.
    pub fn flaw(&self, file: &str, needle: &str, message: String) -> Flaw {
        let start = self.0.get(file).and_then(|text| text.rfind(needle));
        Flaw { file: file.to_owned(), span: start.map(|at| at..at + needle.len()), message }
    }
}

/// Declares a game's built-in files, from its folder `components`, with the type that reads each.
/// It gives `COMPONENTS` and `SCHEMAS`, for [`About`].
#[macro_export]
macro_rules! component_files {
    ($($name:literal: $type:ty),+ $(,)?) => {
        const COMPONENTS: &[(&str, &str)] = &[
            $(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/components/", $name)))),+
        ];

        const SCHEMAS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/schemas.json"));

        // Only the test has a use for the types, but they are imported either way.
        const _: Option<($($type,)+)> = None;

        #[cfg(test)]
        fn derive_component_schemas() -> Vec<(&'static str, schemars::Schema)> {
            vec![$(($name, schemars::schema_for!($type))),+]
        }
    };
}
