//! Plugin sources that must keep building: the recipes in the docs, and plugins that were written for the first release.

use pilaster::{Session, SessionOptions};
use plugin_host::PluginLoader;

use crate::rig::studio;
use crate::support::command_line::{folder, run, shot};
use crate::support::libraries::{self, REPOSITORY, library_name};

#[test]
fn every_recipe_in_the_docs_builds_and_runs_through_a_fight() {
    let folder = studio("");
    for (from, to) in [("sounds/grind.wav", "hum.wav"), ("sounds/tick.wav", "step.wav"), ("sprites/urn.png", "hat.png")]
    {
        std::fs::copy(format!("{REPOSITORY}/assets/{from}"), folder.path().join(to)).unwrap();
    }
    let docs = include_str!("../../../docs/plugins.md");
    let recipes = Vec::from_iter(docs.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()));
    assert!(recipes.len() >= 10);
    for recipe in recipes {
        let name = recipe.split("impl Plugin for ").nth(1).unwrap().split(' ').next().unwrap();
        let is_complete = recipe.contains("export_plugin!");
        let frame = if is_complete {
            String::new()
        } else {
            format!("use pilaster_api::plugin::*; pilaster_api::export_plugin!({name});")
        };
        libraries::rust_crate(folder.path(), "recipe", &format!("#![deny(warnings)] {frame}\n{recipe}"));
        let renderer = if recipe.contains("IS_RENDERER") { "--renderer recipe" } else { "" };
        shot(
            &folder,
            &format!("--demo temple --tick 900 --size 160x100 --plugin {} {renderer}", library_name("recipe")),
        );
    }
}

#[test]
fn plugins_that_were_written_for_the_first_release_build_unchanged_and_draw() {
    let folder = studio("");
    let sources = [include_str!("../fixtures/v1/plugin/template.rs"), include_str!("../fixtures/v1/plugin/minimap.rs")];
    for source in sources {
        libraries::rust_crate(folder.path(), "old", source);
        assert!(shot(&folder, &format!("--plugin {}", library_name("old"))) != shot(&folder, ""));
        assert_eq!(run(&folder, &format!("plugin check {} --demo temple", library_name("old"))).0, 0);
    }
}

#[test]
fn the_docs_bomber_blows_up_beside_the_player_both_in_toml_and_in_rust() {
    let docs = include_str!("../../../docs/gameplay-plugins.md");
    let blocks = |fence: &str| Vec::from_iter(docs.split(fence).skip(1).map(|rest| rest.split("```").next().unwrap()));
    let [in_toml, map, plugins_rules] = blocks("```toml")[..] else { panic!("the page has other examples") };
    let files = [("bomber/game.toml", in_toml), ("yard.toml", map), ("bombs/game/game.toml", plugins_rules)];
    let folder = folder(&files.map(|(path, text)| (path, text.into())));
    let source = format!("#![deny(warnings)] {}", blocks("```rust")[0]);
    let library = libraries::rust_crate(&folder.path().join("bombs"), "bombs", &source);
    let plugin = PluginLoader::new(session::files::read, None).load_gameplay(&library, None).unwrap().unwrap();

    let base = || SessionOptions::default().without_base_game();
    let endings = [base().with_file(folder.path().join("bomber")), base().with_gameplay(plugin)].map(|options| {
        let mut session = Session::open(&options.with_file(folder.path().join("yard.toml"))).unwrap();
        while session.sim().tally().kills.count == 0 && session.sim().ticks() < 350 {
            session.step(&[]);
        }
        (session.sim().ticks(), session.sim().player_actor().health)
    });
    let [(toml_tick, toml_health), (rust_tick, rust_health)] = endings;
    assert!(toml_tick < 350 && (50..80).contains(&toml_health), "{endings:?}");
    assert!(toml_tick.abs_diff(rust_tick) <= 2 && toml_health.abs_diff(rust_health) <= 5, "{endings:?}");
}
