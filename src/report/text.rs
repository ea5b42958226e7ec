//! The report for a terminal or the body of a mail.

use super::page::{Page, TIE};
use super::story::{self, Passage, Told};
use crate::referee::chronicle::{Chapter, Chronicle};
use crate::rules::Fault;

/// What is due, what happened and why, and where everything stands, in at most 72 columns.
pub fn render(chronicle: &Chronicle<'_>) -> Result<String, Fault> {
    let mut page = Page::default();
    page.heading(&chronicle.title(), '=');
    page.paragraph(&chronicle.byline());
    let latest = chronicle.chapters.last();
    if let Some(latest) = latest {
        page.paragraph(&chronicle.engine.moment(&latest.position)?);
    }

    page.heading(&chronicle.duty_heading().to_uppercase(), '=');
    chronicle.duty_lines().iter().for_each(|line| page.paragraph(line));

    let mut has_interpretations = false;
    if chronicle.news().next().is_some() {
        page.heading("WHAT HAPPENED", '=');
    }
    for (index, chapter) in chronicle.news().enumerate() {
        if index > 0 {
            page.gap();
        }
        has_interpretations |= write_chapter(&mut page, chronicle, chapter)?;
    }

    if chronicle.news().any(|chapter| !chapter.notes.is_empty()) {
        page.heading("FOR YOUR EYES ONLY", '=');
        for chapter in chronicle.news().filter(|chapter| !chapter.notes.is_empty()) {
            page.paragraph(&format!("In turn file {}:", chapter.number));
            chapter.notes.iter().for_each(|note| page.bullet(note));
        }
    }

    if let Some(latest) = latest {
        page.heading("WHERE EVERYTHING STANDS", '=');
        for section in chronicle.engine.survey(&latest.position, &latest.known)? {
            page.heading(&section.heading, '-');
            section.lines.iter().for_each(|line| page.line(line));
        }
    }

    let small_print = chronicle.small_print(has_interpretations);
    if !small_print.is_empty() {
        page.heading("ABOUT THIS GAME", '=');
        small_print.iter().for_each(|line| page.bullet(line));
    }
    Ok(page.finish())
}

/// Says whether any of its rulings is an interpretation.
fn write_chapter(
    page: &mut Page,
    chronicle: &Chronicle<'_>,
    chapter: &Chapter,
) -> Result<bool, Fault> {
    page.hang("* ", "  ", &chronicle.dateline(chapter));
    chapter.events.iter().for_each(|event| page.hang("  ", "  ", event));
    if let Some(message) = &chapter.message {
        page.quote(message);
    }
    let mut has_interpretations = false;
    // A ruling with details stands apart from its neighbours; one-liners run together.
    let (mut after_heading, mut after_details) = (false, true);
    for ruling in &chapter.rulings {
        for passage in story::tell(chronicle.engine, ruling)? {
            let told = match passage {
                Passage::Ruling(told) => told,
                Passage::Heading(heading) => {
                    page.heading(&heading, '-');
                    after_heading = true;
                    continue;
                }
            };
            if !after_heading && !told.follows && (after_details || !told.details.is_empty()) {
                page.gap();
            }
            write_ruling(page, &told);
            has_interpretations |= told.is_interpretation;
            (after_heading, after_details) = (false, told.follows || !told.details.is_empty());
        }
    }
    Ok(has_interpretations)
}

fn write_ruling(page: &mut Page, told: &Told) {
    let indent = if told.follows { "  " } else { "" };
    let citation = told.citation().replace(' ', &TIE.to_string());
    page.line(&format!("{indent}{} [{citation}]", told.line));
    told.details.iter().for_each(|detail| page.line(detail));
}
