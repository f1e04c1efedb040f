//! Tests of what the panels and the live view are built on.

mod actions;
mod browsing;
mod coverage;
mod live_view;
mod styles;

use formats::{File, Library};

/// The built-in game, with more rules.
fn game_with(rules: &str) -> Library {
    let mut library = session::content::load(&[]).unwrap().library;
    library.add_rules(&File::new("game.toml", rules.into())).unwrap();
    library
}

/// The built-in game, with Doom's and Boom's things, actions and effects.
fn doom_rules() -> Library {
    let mut library = game_with("");
    session::content::add_map_rules(&mut library).unwrap();
    library
}
