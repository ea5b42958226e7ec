//! What an order will do, as far as can be told from several rehearsals of its file.
//!
//! What they agree on is stated. Whatever differs between them hangs on a die or a secret, and is
//! marked as such, with the worst that was seen.

use fieldpost_rules::{Fault, SortedMap};

use crate::diary::{DiaryLine, Event, Setting};

pub const MAY_LAPSE: &str = "It may lapse:";

/// One order in one rehearsal.
struct Account<'a> {
    first: &'a DiaryLine,
    /// What it does before any die or secret of its own.
    opening: Vec<String>,
    /// What it does after that.
    sequel: Vec<String>,
    /// The last entry that went into the sequel.
    last: &'a Setting,
    /// The entry in which it was skipped or lapsed.
    miss: Option<&'a DiaryLine>,
    stops: bool,
}

/// A part of a file as it is read back.
pub enum Item<'a> {
    Order(u32),
    /// What no order of the file asked for, such as the end of a phase.
    Aside(&'a DiaryLine),
}

/// One rehearsal's diary, sorted by order.
pub struct Rehearsal<'a> {
    pub items: Vec<Item<'a>>,
    accounts: SortedMap<u32, Account<'a>>,
}

#[derive(Default)]
pub struct Forecast {
    /// Details are indented.
    pub lines: Vec<String>,
    /// Why it lapses, if it does so in every rehearsal, and that entry's setting.
    pub lapse: Option<(Fault, Setting)>,
}

/// What an entry says when a file is read back.
pub fn lines_of(entry: &DiaryLine) -> Vec<String> {
    match &entry.event {
        Event::Preview(lines) => lines.clone(),
        Event::Remark(remark) => vec![format!("  Note: {remark}.")],
        Event::Fired(number, fired) => {
            vec![format!("  Standing order {number} answers: on {}, {}.", fired.on, fired.action)]
        }
        _ => Vec::new(),
    }
}

impl<'a> Account<'a> {
    fn new(first: &'a DiaryLine) -> Self {
        let (opening, sequel) = Default::default();
        Self { first, opening, sequel, last: &first.setting, miss: None, stops: false }
    }

    fn add(&mut self, entry: &'a DiaryLine) {
        match entry.event {
            Event::Skipped(_) | Event::Lapsed(_) => self.miss = self.miss.or(Some(entry)),
            Event::Stopped(_) if self.miss.is_some() => self.stops = true,
            Event::Stopped(_) => self.opening.push("Play is handed back to you.".to_owned()),
            _ if entry.setting.chances == self.first.setting.chances => {
                self.opening.extend(lines_of(entry));
            }
            _ => {
                self.sequel.extend(lines_of(entry));
                self.last = &entry.setting;
            }
        }
    }

    fn began(&self) -> bool {
        !matches!(self.first.event, Event::Skipped(_) | Event::Lapsed(_))
    }

    fn lapse(&self) -> Option<&'a Fault> {
        self.miss
            .and_then(|miss| if let Event::Lapsed(why) = &miss.event { Some(why) } else { None })
    }

    /// What it opens with, or would have but for its conditions.
    fn working(&self) -> &[String] {
        if self.began() { &self.opening } else { &self.first.setting.working }
    }

    /// Why it was skipped or lapsed. A guess at the secrets gives no figures.
    fn excuse(&self) -> Option<String> {
        let DiaryLine { event, setting, .. } = self.miss?;
        let conditions = &setting.conditions;
        let why = match event {
            Event::Skipped(_) if setting.guessed => format!("it goes ahead {conditions}."),
            Event::Skipped(reason) => format!("{reason}. It goes ahead {conditions}."),
            _ => format!("{}.", self.lapse()?),
        };
        Some(if self.stops { why + " Play is then handed back to you." } else { why })
    }
}

fn is_past_luck(setting: &Setting) -> bool {
    setting.chances.0 > 0 || setting.guessed
}

impl<'a> Rehearsal<'a> {
    /// `number` gives that of an entry's order, if it is in the file.
    pub fn of(diary: &'a [DiaryLine], number: impl Fn(&DiaryLine) -> Option<u32>) -> Self {
        let (mut items, mut accounts, mut current) = (Vec::new(), SortedMap::new(), None);
        for entry in diary {
            // Defaults and standing orders that answer an interruption are a part of its order.
            let follows = entry.order.is_none() && entry.setting.interrupts;
            current = number(entry).or(current.filter(|_| follows));
            let Some(number) = current else {
                items.push(Item::Aside(entry));
                continue;
            };
            let account = accounts.entry(number).or_insert_with(|| {
                items.push(Item::Order(number));
                Account::new(entry)
            });
            account.add(entry);
        }
        Self { items, accounts }
    }

    /// Whether other dice or secrets could change what is said of these orders.
    pub fn is_in_doubt(&self, mut orders: impl Iterator<Item = u32>) -> bool {
        let doubtful = |account: &Account<'_>| {
            is_past_luck(&account.first.setting)
                || account.last.guessed
                || account.miss.is_some_and(|miss| is_past_luck(&miss.setting))
        };
        let any_luck = self.accounts.values().any(|account| is_past_luck(account.last));
        orders.any(|number| self.accounts.get(&number).map_or(any_luck, doubtful))
    }

    /// Whether it has an aside with the same words.
    pub fn has_aside(&self, lines: &[String]) -> bool {
        self.items.iter().any(|item| matches!(item, Item::Aside(one) if lines_of(one) == lines))
    }
}

/// One order in each rehearsal: the first under kind dice, the second under unkind ones.
struct Accounts<'r, 'a> {
    each: Vec<Option<&'r Account<'a>>>,
    /// The one that is read back, and which it is.
    shown: &'r Account<'a>,
    index: usize,
}

pub fn forecast(rehearsals: &[Rehearsal<'_>], number: u32) -> Forecast {
    let each: Vec<_> = rehearsals.iter().map(|one| one.accounts.get(&number)).collect();
    let reached = each.iter().enumerate().filter_map(|(index, one)| Some((index, (*one)?)));
    let Some((index, shown)) = reached.min_by_key(|(_, one)| (!one.began(), one.lapse().is_some()))
    else {
        return Forecast::default();
    };
    let accounts = Accounts { each, shown, index };
    let always_lapses = accounts.reached().all(|one| one.lapse().is_some());
    let lapse = shown.lapse().zip(shown.miss).filter(|_| always_lapses);
    let mut lines = accounts.opening();
    lines.extend(accounts.risks(always_lapses));
    lines.extend(accounts.sequel());
    if let Some(first) = lines.first_mut() {
        *first = first.trim_start().to_owned();
    }
    Forecast { lines, lapse: lapse.map(|(fault, miss)| (fault.clone(), miss.setting.clone())) }
}

fn deeper(lines: &[String]) -> impl Iterator<Item = String> {
    lines.iter().map(|line| format!("    {}", line.trim_start()))
}

impl<'r, 'a> Accounts<'r, 'a> {
    fn reached(&self) -> impl Iterator<Item = &'r Account<'a>> + Clone {
        self.each.iter().flatten().copied()
    }

    fn is_guessed(&self) -> bool {
        self.reached().any(|one| one.first.setting.guessed)
    }

    fn opening(&self) -> Vec<String> {
        let shown = self.shown;
        let mut lines = shown.working().to_vec();
        if !shown.began() && shown.lapse().is_none() {
            let setting = &shown.first.setting;
            let verdict = if is_past_luck(setting) { "Likely to be skipped" } else { "Skipped" };
            let order = setting.named();
            lines.iter_mut().for_each(|line| *line = format!("  {}", line.trim_start()));
            lines.insert(0, format!("{verdict}{order}: {}", shown.excuse().unwrap_or_default()));
        }
        let others = self.each.iter().enumerate().filter_map(|(index, one)| Some((index, (*one)?)));
        let others = others.filter(|(_, one)| !one.working().is_empty());
        let others = others.filter(|(_, one)| one.working() != shown.working());
        let worst = others.min_by_key(|(_, one)| one.first.setting.odds);
        let Some((index, worst)) = worst.filter(|_| !lines.is_empty()) else { return lines };
        let same = shown.working().iter().zip(worst.working()).take_while(|(a, b)| a == b).count();
        if same == 0 && shown.began() {
            lines[0] = format!("Perhaps: {}", lines[0].trim_start());
        }
        if lines.len() > 1 || same > 0 {
            lines.insert(1, self.caveat());
        }
        let lead = match (self.is_guessed(), index) {
            (true, _) => "  Or else",
            (false, 1) => "  If earlier dice go badly",
            (false, _) => "  With other dice",
        };
        match &worst.working()[same..] {
            [] => {}
            [line] => lines.push(format!("{lead}: {}", line.trim_start())),
            rest => lines.extend([format!("{lead}:")].into_iter().chain(deeper(rest))),
        }
        lines
    }

    fn caveat(&self) -> String {
        let how = match (self.shown.first.setting.chances.0 > 0, self.is_guessed(), self.index) {
            (true, true, _) => "earlier dice, and on what is still hidden",
            (false, true, _) => "what is still hidden",
            (_, false, 0) => "earlier dice, and is shown as if they go your way",
            (_, false, _) => "earlier dice",
        };
        let odds = self.reached().filter_map(|one| one.first.setting.odds);
        let range = odds.clone().min().zip(odds.max()).filter(|(low, high)| low < high);
        let range = range.map(|(low, high)| format!(" The odds may be from {low} to {high}."));
        format!("  Not certain: this hangs on {how}.{}", range.unwrap_or_default())
    }

    /// How else it may fail.
    fn risks(&self, always_lapses: bool) -> Vec<String> {
        let excuse = |lapses: bool| {
            self.reached().filter(|one| one.lapse().is_some() == lapses).find_map(Account::excuse)
        };
        let skip = excuse(false).filter(|_| self.shown.began());
        let lapse = excuse(true).filter(|_| !always_lapses);
        let unreached = self.each.iter().any(Option::is_none) && !always_lapses;
        let skip = skip.map(|why| format!("  It may be skipped: {why}"));
        let lapse = lapse.map(|why| format!("  {MAY_LAPSE} {why}"));
        let halt = unreached.then(|| "  Play may stop before it comes to this.".to_owned());
        [skip, lapse, halt].into_iter().flatten().collect()
    }

    /// Of what follows a guess at the secrets, only what every guess gives is told.
    fn sequel(&self) -> Vec<String> {
        let Account { first, sequel, last, .. } = self.shown;
        let everywhere = |line: &&String| {
            let mut begun = self.reached().filter(|one| one.began());
            !last.guessed
                || begun.all(|one| one.sequel.contains(line) || one.opening.contains(line))
        };
        let told: Vec<String> = sequel.iter().filter(everywhere).cloned().collect();
        let rolled = last.chances.0 > first.setting.chances.0;
        let lead = match self.index {
            0 if rolled && !last.guessed => "  Then, if the dice go your way:",
            _ => "  Then, perhaps:",
        };
        let untold = told.len() < sequel.len();
        let untold = untold.then(|| "  The rest hangs on what is still hidden.".to_owned());
        let lead = (!told.is_empty()).then(|| lead.to_owned());
        lead.into_iter().chain(deeper(&told)).chain(untold).collect()
    }
}
