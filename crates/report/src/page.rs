//! Plain text that is safe for a terminal and fits a mail.

use fieldpost_rules::words::Grid;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

pub const COLUMNS: usize = 72;

/// Holds two words on one line.
pub const TIE: char = '\u{a0}';

/// Text that cannot steer a terminal or reorder what stands around it. Line breaks become LF and
/// tabs become spaces; other control codes and bidirectional controls show as U+FFFD.
pub fn plain(text: &str) -> String {
    let tame = |letter: char| match letter {
        '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => '\u{fffd}',
        '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    };
    text.replace("\r\n", "\n").chars().map(tame).collect()
}

/// As [`plain`], on one line, so that a name cannot pose as a line of the report.
pub fn one_line(text: &str) -> String {
    plain(text).replace('\n', " ")
}

fn wrapped(text: &str, options: Options<'_>) -> Vec<String> {
    let options = options
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&one_line(text), options).iter().map(|line| line.replace(TIE, " ")).collect()
}

/// A text report in the making. Every line that enters it is made safe and wrapped.
#[derive(Default)]
pub struct Page(String);

impl Page {
    /// Wraps `text` with `first` before its first line and `rest` before the others.
    pub fn hang(&mut self, first: &str, rest: &str, text: &str) {
        let is_plain = |byte| matches!(byte, b' '..=b'~');
        if first.len() + text.len() <= COLUMNS && text.bytes().all(is_plain) {
            return self.0.extend([[first, text].concat().trim_end(), "\n"]);
        }
        for line in
            wrapped(text, Options::new(COLUMNS).initial_indent(first).subsequent_indent(rest))
        {
            self.0.push_str(line.trim_end());
            self.0.push('\n');
        }
    }

    /// A table. Its widest columns give way, and wrap, until it fits.
    pub fn grid(&mut self, Grid { columns, rows }: &Grid) {
        const GAP: &str = "  ";
        let all = || [columns].into_iter().chain(rows);
        let widest =
            |at: usize| all().filter_map(|row| row.get(at)).map(|cell| display_width(cell)).max();
        let mut widths: Vec<usize> =
            (0..columns.len()).map(|at| widest(at).unwrap_or(0).clamp(1, COLUMNS)).collect();
        while widths.iter().map(|width| width + GAP.len()).sum::<usize>() > COLUMNS + GAP.len() {
            let Some(width) = widths.iter_mut().max().filter(|width| **width > 1) else { break };
            *width -= 1;
        }
        let rule: Vec<String> = widths.iter().map(|width| "-".repeat(*width)).collect();
        for row in [columns, &rule].into_iter().chain(rows) {
            let cells: Vec<Vec<String>> = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| wrapped(cell, Options::new(*width)))
                .collect();
            for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let padded = |(cell, width): (&Vec<String>, &usize)| {
                    let line = cell.get(depth).map_or("", String::as_str);
                    format!("{line}{}", " ".repeat(width.saturating_sub(display_width(line))))
                };
                self.0.push_str(
                    cells.iter().zip(&widths).map(padded).collect::<Vec<_>>().join(GAP).trim_end(),
                );
                self.0.push('\n');
            }
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        self.hang("", "", text);
    }

    /// A line that keeps its own indent and runs on deeper than any detail under it.
    pub fn line(&mut self, text: &str) {
        let words = text.trim_start_matches(' ');
        let depth = (text.len() - words.len()).min(COLUMNS / 4);
        self.hang(&" ".repeat(depth), &" ".repeat(depth + 4), words);
    }

    pub fn bullet(&mut self, text: &str) {
        self.hang("- ", "  ", text);
    }

    /// A player's own words, with a mark on every line.
    pub fn quote(&mut self, text: &str) {
        for line in plain(text).trim().lines() {
            self.hang("  > ", "  > ", line);
        }
    }

    /// One empty line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// A line with a rule of `stroke` under it.
    pub fn heading(&mut self, text: &str, stroke: char) {
        self.gap();
        self.paragraph(text);
        let width = display_width(&one_line(text)).min(COLUMNS);
        self.0.extend(std::iter::repeat_n(stroke, width).chain(['\n']));
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_and_overrides_are_defused() {
        assert_eq!(plain("a\u{1b}[2Jb\u{9b}c\u{202e}d\re"), "a�[2Jb�c�d�e");
        assert_eq!(plain("Başra\tبغداد\r\nnext"), "Başra بغداد\nnext");
    }

    #[test]
    fn lines_break_only_at_loose_spaces() {
        let mut page = Page::default();
        page.line(&format!("  {} US-3ID{TIE}9", "x".repeat(63)));
        assert_eq!(page.finish(), format!("  {}\n      US-3ID 9\n", "x".repeat(63)));
    }

    #[test]
    fn a_message_cannot_pose_as_the_report() {
        let mut page = Page::default();
        page.quote(&format!("hello\nWHAT YOU MUST DO\u{2028}{}", "y".repeat(200)));
        let text = page.finish();
        assert!(text.lines().all(|line| line.starts_with("  > ") && line.len() <= COLUMNS));
    }
}
