//! The JSON Schemas of the files that people read and write.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use fieldpost_engine::titles;
use fieldpost_ledger::letter::Fields;
use fieldpost_ledger::turn::Turn;

/// Each schema's file name and text.
pub fn all() -> Vec<(String, String)> {
    let generator = || SchemaSettings::draft07().into_generator();
    let mut schemas =
        vec![("turn-file.json".to_owned(), generator().into_root_schema_for::<Turn>().to_value())];
    for title in titles() {
        let about = title.about();
        let mut orders = generator().into_root_schema_for::<Fields>().to_value();
        merge(&mut orders, title.order_schema().to_value());
        merge(
            &mut orders,
            serde_json::json!({ "title": format!("A player's file for {}", about.title), "description": "See docs/orders.md." }),
        );
        schemas.push((format!("{}/orders.json", about.id), orders));
        schemas.extend(about.component_schemas().map(|(name, schema)| {
            (format!("{}/{}", about.id, name.replace(".toml", ".json")), schema.to_value())
        }));
    }
    schemas.into_iter().map(|(name, schema)| (name, format!("{schema:#}\n"))).collect()
}

fn merge(base: &mut Value, more: Value) {
    match (base, more) {
        (Value::Object(base), Value::Object(more)) => {
            more.into_iter()
                .for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, more) => *base = more,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_published_schemas_are_current() {
        crate::games::install();
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("schema");
        for (name, text) in super::all() {
            let published = std::fs::read_to_string(folder.join(&name)).unwrap_or_default();
            assert!(
                published.replace("\r\n", "\n") == text,
                "schema/{name} is stale: run `cargo run -- schemas schema`"
            );
        }
    }
}
