//! What every game's tests are made of: the conformance suite and the case runner.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.
#![allow(clippy::unwrap_used, clippy::panic, reason = "these are tests")]

pub mod arithmetic;
pub mod cases;
pub mod conformance;
pub mod picking;
mod pointing;
mod prompting;
pub mod reference;
pub mod schemas;
pub mod secrecy;
pub mod strength;

/// Declares the tests that every game must pass.
#[macro_export]
macro_rules! suite {
    ($game:ty) => {
        #[test]
        fn every_rule_case_goes_as_the_rulebook_says() {
            $crate::cases::run::<$game>(
                &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"),
            );
        }

        #[test]
        fn the_manual_lists_every_position_key_and_ruling() {
            $crate::reference::check::<$game>(
                &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/games"),
            );
        }

        #[test]
        fn random_play_ends_and_audits_in_each_scenario() {
            $crate::conformance::random_play::<$game>($crate::conformance::each_scenario);
        }

        #[test]
        #[ignore = "takes minutes"]
        fn random_play_ends_and_audits_with_each_option_alone() {
            $crate::conformance::random_play::<$game>($crate::conformance::each_option);
        }

        #[test]
        fn computer_players_finish_with_files_that_are_accepted() {
            $crate::conformance::computer_play::<$game>();
        }

        #[test]
        fn the_strong_player_writes_files_that_are_accepted_and_repeats_itself() {
            $crate::strength::files_are_accepted::<$game>();
        }

        #[test]
        fn twin_games_look_the_same_until_a_secret_is_shown() {
            $crate::secrecy::twins::<$game>($crate::conformance::each_scenario);
        }
    };
}
