//! Plugin sources that must keep building: the recipes in the docs, and plugins that were written for the first release.

use crate::rig::studio;
use crate::support::command_line::{run, shot};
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
