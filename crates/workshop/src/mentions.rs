//! Where components name a counter or a place. Their schemas say which values do.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Schema;
use toml::Value;

use super::documents::{self, Documents, MAP, Step};
use fieldpost_rules::About;
use fieldpost_rules::board::Hex;

const HEX_PATTERN: &str = "^[0-9]{3,4}$";
const ID_PATTERN: &str = "^[A-Za-z0-9-]{1,32}$";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Naming {
    Hex,
    Unit,
    /// Any other id, such as that of a space.
    Id,
    /// Free text that may be the name of a place.
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Item,
    Required,
    Optional,
    /// It is the last key of its path, and not the value there.
    Key,
}

/// A path with `None` for each index and each key that the schema leaves open.
pub type Shape = Vec<Option<String>>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub file: String,
    pub path: Vec<Step>,
    pub role: Role,
    pub shape: Shape,
    pub naming: Naming,
    pub text: String,
}

impl Mention {
    /// Whether it is the `id` of a row, which makes the thing that others name.
    pub fn is_own_id(&self) -> bool {
        matches!(&self.path[..], [.., Step::Index(_), Step::Key(key)] if key == "id")
    }
}

struct Walk<'a> {
    file: &'a str,
    root: &'a Schema,
    path: Vec<Step>,
    shape: Shape,
    found: &'a mut BTreeSet<Mention>,
}

fn by_pattern(pattern: &str) -> Option<Naming> {
    [(HEX_PATTERN, Naming::Hex), (ID_PATTERN, Naming::Id)]
        .into_iter()
        .find_map(|(known, naming)| (known == pattern).then_some(naming))
}

impl Walk<'_> {
    fn note(&mut self, naming: Naming, role: Role, text: String) {
        let hex = text.parse::<Hex>().ok().filter(|_| naming == Naming::Hex);
        let (file, path, shape) = (self.file.to_owned(), self.path.clone(), self.shape.clone());
        let text = hex.map_or(text, |hex| hex.to_string());
        self.found.insert(Mention { file, path, role, shape, naming, text });
    }

    fn below(&mut self, step: Step, fixed: Option<String>, visit: impl FnOnce(&mut Self)) {
        self.path.push(step);
        self.shape.push(fixed);
        visit(self);
        self.path.pop();
        self.shape.pop();
    }

    fn visit(&mut self, node: &Schema, value: &Value, role: Role) {
        let target = node["$ref"].as_str().map(|target| target.trim_start_matches('#'));
        let naming = match target.and_then(|target| target.rsplit('/').next()) {
            Some("UnitId") => Some(Naming::Unit),
            Some("Name") => Some(Naming::Name),
            _ => node["pattern"].as_str().and_then(by_pattern),
        };
        match (naming, value) {
            (Some(naming), Value::String(text)) => return self.note(naming, role, text.clone()),
            (Some(naming), Value::Integer(number)) => {
                return self.note(naming, role, number.to_string());
            }
            _ => {}
        }
        let cases = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| node[key].as_array());
        for inner in
            target.and_then(|target| self.root.pointer(target)).into_iter().chain(cases.flatten())
        {
            self.visit(inner, value, role);
        }
        match value {
            Value::Array(items) if node["items"].is_object() => {
                for (index, item) in items.iter().enumerate() {
                    self.below(Step::Index(index), None, |walk| {
                        walk.visit(&node["items"], item, Role::Item)
                    });
                }
            }
            Value::Table(table) => {
                table.iter().for_each(|(key, inner)| self.entry(node, key, inner))
            }
            _ => {}
        }
    }

    fn entry(&mut self, node: &Schema, key: &str, value: &Value) {
        let field = &node["properties"][key];
        if !field.is_null() {
            let is_required =
                node["required"].as_array().is_some_and(|all| all.iter().any(|one| one == key));
            let role = if is_required { Role::Required } else { Role::Optional };
            return self
                .below(key.into(), Some(key.to_owned()), |walk| walk.visit(field, value, role));
        }
        let patterned = node["patternProperties"].as_object().and_then(|all| all.iter().next());
        self.below(key.into(), None, |walk| {
            if let Some(naming) = patterned.and_then(|(pattern, _)| by_pattern(pattern)) {
                walk.note(naming, Role::Key, key.to_owned());
            }
            let item = patterned.map_or(&node["additionalProperties"], |(_, item)| item);
            walk.visit(item, value, Role::Required);
        });
    }
}

/// Every mention, with each key before what lies under it. The hexes of the map itself are left out.
pub fn all(about: &About, documents: &Documents) -> Vec<Mention> {
    let mut found = BTreeSet::new();
    for (file, schema) in about.component_schemas() {
        let is_of_hexes = |document: &&Value| file == MAP && document.get("columns").is_some();
        let Some(document) = documents.get(file).filter(|one| !is_of_hexes(one)) else { continue };
        let root = schema.as_value();
        let mut walk = Walk { file, root, path: Vec::new(), shape: Vec::new(), found: &mut found };
        walk.visit(root, document, Role::Required);
    }
    found.into_iter().collect()
}

/// The places of a map.
#[derive(Default)]
pub struct Places {
    size: Option<(i64, i64)>,
    /// Each named hex, with its name first and then its aliases.
    pub named: Vec<(Hex, Vec<String>)>,
    spaces: Vec<String>,
}

impl Places {
    pub fn of(documents: &Documents) -> Self {
        let Some(map) = documents.get(MAP) else { return Self::default() };
        let number = |key: &str| map.get(key)?.as_integer();
        let named = |place: &Value| {
            let names = documents::names(place);
            Some((place.get("hex")?.clone().try_into().ok()?, names.map(str::to_owned).collect()))
        };
        let list = documents::items(map.get("place"));
        let spaces = documents::at(map, &["area".into()]).and_then(Value::as_table);
        Self {
            size: number("columns").zip(number("rows")),
            named: list.filter_map(named).collect(),
            spaces: spaces.into_iter().flat_map(|all| all.keys().cloned()).collect(),
        }
    }

    /// The space that an id is, or is a part of, as `basrah-underground` is of `basrah`.
    pub fn space(&self, id: &str) -> Option<&str> {
        let is_of = |space: &&String| {
            id.strip_prefix(space.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        self.spaces.iter().filter(is_of).max_by_key(|space| space.len()).map(String::as_str)
    }

    pub fn has(&self, mention: &Mention) -> bool {
        let is_on = |(hex, (columns, rows)): (Hex, (i64, i64))| {
            (1..=columns).contains(&hex.column.into()) && (1..=rows).contains(&hex.row.into())
        };
        let is_hex = || mention.text.parse().ok().zip(self.size).is_some_and(is_on);
        let mut names = self.named.iter().flat_map(|(_, names)| names);
        match mention.naming {
            Naming::Hex => is_hex(),
            Naming::Name => is_hex() || names.any(|name| name.eq_ignore_ascii_case(&mention.text)),
            Naming::Id => self.space(&mention.text).is_some(),
            Naming::Unit => false,
        }
    }
}
