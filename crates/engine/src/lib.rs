//! Playing orders on a position. The code here is generic over the game and knows no files.
//! Each game's crate builds it once, and [`Title`] and [`Engine`] hide the game's types from the rest.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

pub mod agenda;
pub mod cases;
pub mod choices;
pub mod computer;
mod conditions;
pub mod cores;
pub mod correction;
pub mod diary;
pub mod engine;
pub mod erased;
mod forecast;
pub mod mock_game;
mod name_check;
pub mod order_file;
pub mod outlook;
pub mod picks;
pub mod pointing;
pub mod random;
pub mod rehearsal;
pub mod replay;
pub mod run;
mod schemas;
pub mod shape;
pub mod simulation;
pub mod sketch;
pub mod spelling;
mod titles;
pub mod told;

pub use computer::Level;
pub use engine::{Engine, Title};
pub use erased::TitleOf;
pub use titles::{install, title, titles};

/// Declares a game's one entry point, `TITLE`, the test of its schemas, and short names for the types that take it as a parameter.
#[macro_export]
macro_rules! title {
    ($game:ty) => {
        /// The game, as the program knows it.
        pub static TITLE: &dyn $crate::Title = &$crate::TitleOf::<$game>::NEW;

        #[test]
        fn the_schemas_are_current() {
            let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
            fieldpost_testkit::schemas::check::<$game>(folder, derive_component_schemas());
        }

        type Tabletop<'a> = fieldpost_rules::Tabletop<'a, $game>;
        type Viewpoint<'a> = fieldpost_rules::Viewpoint<'a, $game>;
        type Action = fieldpost_rules::Action<$game>;
        type Chooser<'a> = fieldpost_rules::actions::Chooser<'a, $game>;
        type NameKey<T> = fieldpost_rules::actions::NameKey<$game, T>;
        type Reaction = fieldpost_rules::actions::Reaction<$game>;
        type Next = fieldpost_rules::actions::Next<$game>;
    };
}
