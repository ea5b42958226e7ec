//! The full report, the audit and the public packet.

use schemars::JsonSchema;
use serde::Serialize;

use super::Desk;
use super::shelf::Named;
use super::telling::{Handed, Told, plain};
use fieldpost_ledger::Result;
use fieldpost_referee::audit::audit;
use fieldpost_referee::{Book, Extent};
use fieldpost_report as report;

#[derive(Serialize, JsonSchema)]
pub struct Audited {
    passes: bool,
    verdict: String,
    text: Option<String>,
    /// The audit with every roll.
    page: Option<Handed>,
}

fn file_name(book: &Book, kind: &str) -> String {
    format!("{}-{:04}-{kind}", book.game, book.number())
}

impl Desk {
    pub(super) fn save_report(&self, request: Named) -> Result<Told> {
        let book = self.book(&request.folder)?;
        let engine = book.engine()?;
        let chronicle = book.chronicle(&*engine, book.preferences()?.side, Extent::Whole(None))?;
        let page = report::html::render_over(&chronicle, self.art(&book))?;
        Ok(Told::default().with(self.hand_over(&file_name(&book, "report.html"), page)?))
    }

    pub(super) fn audit(&self, request: Named) -> Result<Audited> {
        let book = self.book(&request.folder)?;
        let engine = book.engine()?;
        let findings = audit(book.folder.clone(), false, &|| ())?.1.findings;
        let told = book.chronicle(&*engine, None, Extent::Whole(None)).ok();
        let page = |told| {
            self.hand_over(&file_name(&book, "audit.html"), report::audit::html(told, &findings))
        };
        let verdict = findings.failure.as_ref().map(|breach| plain(&breach.headline()));
        let text = told.as_ref().map(|told| report::audit::text(told, &findings, false));
        Ok(Audited {
            passes: findings.ok,
            verdict: verdict.unwrap_or_else(|| "The audit passes.".to_owned()),
            text: text.map(|text| text.lines().map(|line| plain(line) + "\n").collect()),
            page: told.as_ref().map(page).transpose()?,
        })
    }

    pub(super) fn save_public_packet(&self, request: Named) -> Result<Told> {
        let book = self.book(&request.folder)?;
        let packet = book.packet(None, 0)?.write()?;
        let file = self.hand_over(&file_name(&book, "for-anyone.toml"), packet)?;
        Ok(Told::saying("Anyone may have this packet, to follow or audit the game.").with(file))
    }
}
