//! Choosing and placing the Strategic Targets (AG 1.1). Only their owner and the referee see the choice.

use fieldpost_rules::actions::{Offer, ValueKey, Words};
use fieldpost_rules::board::Hex;

use super::names::place;
use super::options::{advanced_game, needs_option};
use super::timing::in_set_up;
use crate::rules::advanced::deployment::Pick;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::moves::Move;
use crate::{Action, Chooser, NameKey, Next};
use fieldpost_rules::SortedSet;

pub const KINDS: ValueKey<Words<Target>> =
    ValueKey::list("targets", "The markers that you choose.");
const AT: NameKey<Hex> = NameKey::list(
    "at",
    place,
    "A town or city for each, then one for each random marker. Left out, the safest are used.",
)
.or_empty()
.always_asked();
pub const SHUFFLE: ValueKey<bool> =
    ValueKey::new("shuffle", "Let the referee deal your markers over all these places, unseen.")
        .or_blank();

pub const TARGETS: Action = Action::new("Choose your Strategic Targets. They go in the first places in `at`, or with `shuffle` in any of them; random markers fill the rest (AG 1.1).", &[&KINDS, &AT, &SHUFFLE], in_set_up, targets).titled("Strategic Targets")
    .only_if(|game, side, _| needs_option(advanced_game(game), "AG 1.1", Some(Camp::Militant), side));

fn targets(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let kit = &field.game.kit;
    let (chosen, all) = (usize::from(kit.additions.chosen_targets), kit.additions.targets());
    let kinds =
        chooser.words(&KINDS, "Which markers do you choose?", chosen..=chosen, |so_far| {
            let left = kit.markers.without(so_far).into_iter().filter(|_| field.targets_are_due());
            left.map(|kind| Offer::of(kind).label(kind.name()))
        })?;
    let shuffle =
        chooser.value(&SHUFFLE, "Deal them over the places unseen?", || [Offer::of(true)])?;
    chooser.set_of(&AT, "Where do the markers go, yours first?", all..=all, |so_far| {
        field.sites_after(so_far, kinds.get(so_far.len()).filter(|_| !shuffle).copied())
    })?;
    Ok(Some(field.deploy(&kinds, &chooser.named(&AT)?, shuffle).into()))
}

impl Field<'_> {
    /// Where the next marker may go. `kind` is that of one that is chosen and not dealt.
    fn sites_after(&self, taken: &[Hex], kind: Option<Target>) -> Vec<Hex> {
        let (land, additions) = (&self.game.land, self.game.kit.additions);
        let abroad = taken.iter().filter(|hex| land.country(**hex) != Country::Iraq).count();
        let may_leave_iraq = kind != Some(Target::C4i)
            && abroad + usize::from(additions.targets_in_iraq) < additions.targets();
        let open = |hex: &Hex| {
            self.check_site(*hex).is_ok()
                && (may_leave_iraq || land.country(*hex) == Country::Iraq)
                && (kind.is_some() || !land.kurdish.contains(hex))
        };
        land.map.places().map(|(hex, _)| hex).filter(open).collect()
    }

    /// The `targets` order. With no places it takes the suggested ones, and is always shuffled.
    fn deploy(&self, kinds: &[Target], at: &[Hex], shuffle: bool) -> Move {
        let places: SortedSet<Hex> =
            if at.is_empty() { self.suggested_sites() } else { at.iter().copied().collect() };
        let pick = |(index, target): (usize, &Target)| Pick {
            target: *target,
            hex: at.get(index).copied().filter(|_| !shuffle),
        };
        Move::Targets { places, picks: kinds.iter().enumerate().map(pick).collect() }
    }

    pub fn suggested_kinds(&self) -> Vec<Target> {
        let kit = &self.game.kit;
        kit.markers.suggested.iter().copied().take(kit.additions.chosen_targets.into()).collect()
    }

    pub fn suggested_targets(&self) -> Move {
        self.deploy(&self.suggested_kinds(), &[], true)
    }
}
