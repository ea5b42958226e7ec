//! Each order of a draft in words, for a page to list.

use fieldpost_rules::{Game, SortedMap};
use schemars::JsonSchema;
use serde::Serialize;

use crate::forecast::{Forecast, forecast};
use crate::order_file::OrderFile;
use crate::rehearsal::{Fortune, Stage};
use crate::run::{Bookmarks, Manner};

#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Told {
    /// What it does. Details are indented.
    pub lines: Vec<String>,
    /// Why it would not be carried out.
    pub fault: Option<String>,
}

impl<G: Game> Stage<'_, G> {
    /// By the number of each order that could be read. It is asked at every click, so a draft is
    /// rehearsed again only if one of its orders lies past a die or a secret.
    pub fn told(&self, draft: &OrderFile<'_>, bookmarks: &Bookmarks) -> SortedMap<u32, Told> {
        if draft.orders.is_empty() {
            return SortedMap::new();
        }
        let numbers = || draft.orders.iter().map(|(number, _)| *number);
        let manner = Manner { explain: true, preview: true, hold_open: true, ..Manner::default() };
        let kind = self.take(&draft.orders, (Fortune::Kind, manner), Some(bookmarks));
        let mut all = vec![self.sorted(&kind)];
        let others = match all[0].is_in_doubt(numbers()) {
            true => self.other_takes(&draft.orders, manner, kind.guessed.into(), Some(bookmarks)),
            false => Vec::new(),
        };
        all.extend(others.iter().map(|take| self.sorted(take)));
        let told = |Forecast { lines, lapse }| {
            let fault = lapse.map(|(fault, setting)| match setting.guessed {
                true => format!("unless what is still hidden changes it, {}", fault.with_help()),
                false => fault.with_help(),
            });
            Told { lines, fault }
        };
        numbers().map(|number| (number, told(forecast(&all, number)))).collect()
    }
}
