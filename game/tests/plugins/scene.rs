//! How plugins change actors' looks, the HUD, the lights and the decals.

use crate::rig::{Rig, STATUE, WALL, logged, stateless, studio, studio_with_weapons, updating};
use crate::support::libraries;
use crate::support::pictures::plain;

const THING: &str = "[[thing]]\nkind = 'statue'\nat = [200, 0]\nangle = 90\n";
const FLOOR: u8 = 20;

/// A plugin that runs `setup` to make a picture, and then `change` for the statue in every frame.
fn stylist(studio: &tempfile::TempDir, name: &str, setup: &str, change: &str) -> std::path::PathBuf {
    let source = format!(
        "struct Test(Picture); impl Plugin for Test {{
            fn new(setup: &mut Setup<'_>) -> Result<Self> {{
                let mut grey = |level: u8| setup.make_picture(10, 10, |_, _| Some([level; 3]));
                let greys = [grey(100)?, grey(110)?, grey(120)?, grey(130)?];
                Ok(Self({setup}))
            }}
            fn update(&mut self, world: &World<'_>, scene: &mut Scene<'_>) {{
                let statue = world.actors().next().unwrap().id;
                {change};
            }}
        }}"
    );
    libraries::rust(studio.path(), name, &source)
}

#[test]
fn a_plugin_replaces_tints_scales_and_hides_an_actors_sprite_and_attaches_one() {
    let studio = studio(THING);
    // The points are: low on the statue, high on it, above it, and to its left. The ceiling has the floor's texture.
    let points = [[2.0, 5.0], [2.0, 50.0], [2.0, 100.0], [-45.0, 45.0]];
    for (change, expected) in [
        ("", [STATUE - 3, STATUE - 2, FLOOR, WALL]),
        ("scene.hide_actor(statue)", [FLOOR, WALL, FLOOR, WALL]),
        ("scene.replace_sprite(statue, self.0.sprite())", [100, WALL, FLOOR, WALL]),
        ("scene.scale_actor(statue, 2.0)", [STATUE - 3, STATUE - 3, STATUE - 2, WALL]),
        ("scene.tint_actor(statue, [0; 3], 0.5)", [99, 99, FLOOR, WALL]),
        ("scene.attach_sprite(statue, self.0.sprite(), [45.0, 0.0, 40.0])", [STATUE - 3, STATUE - 2, FLOOR, 100]),
    ] {
        let plugin = stylist(&studio, "stylist", "greys[0]", change);
        for renderer in ["bsp", "grid"] {
            let mut rig = Rig::new(&studio, &format!("video.renderer = '{renderer}'"), &[&plugin]);
            rig.step();
            assert_eq!(points.map(|[right, height]| rig.showing(200.0, right, height)), expected, "{change}");
        }
    }
}

#[test]
fn an_actor_whose_look_changes_nothing_is_drawn_as_before() {
    let studio = studio_with_weapons("light = 130\n[[thing]]\nkind = 'sentinel'\nat = [200, 30]\nangle = 50");
    let plugin = stylist(&studio, "stylist", "greys[0]", "scene.scale_actor(statue, 1.0)");
    assert!(Rig::new(&studio, "", &[&plugin]).step().picture() == Rig::new(&studio, "", &[]).step().picture());
}

#[test]
fn the_looks_from_two_plugins_combine() {
    let studio = studio(THING);
    let first = stylist(&studio, "first", "greys[0]", "scene.scale_actor(statue, 6.0)");
    let second = stylist(&studio, "second", "greys[2]", "scene.replace_sprite(statue, self.0.sprite())");
    assert_eq!(Rig::new(&studio, "", &[&first, &second]).step().showing(200.0, 25.0, 55.0), 120);
}

#[test]
fn a_plugins_sprite_has_rotations_and_animations() {
    let studio = studio(THING);
    let replace = "scene.replace_sprite(statue, self.0.sprite())";
    // The statue faces north and is seen from the west, which is a quarter turn anticlockwise from its front.
    let turning = stylist(&studio, "turning", "setup.make_rotations(&greys)?", replace);
    assert_eq!(Rig::new(&studio, "", &[&turning]).step().showing(200.0, 0.0, 5.0), 110);
    let moving = stylist(&studio, "moving", "setup.make_animation(&greys, 0.2)?", replace);
    let mut rig = Rig::new(&studio, "", &[&moving]);
    rig.step();
    assert_eq!([(); 3].map(|()| rig.step().step().showing(200.0, 0.0, 5.0)), [110, 120, 130]);
}

#[test]
fn each_part_of_the_hud_is_hidden_on_its_own_and_together_they_are_all_of_it() {
    let items = "[[thing]]\nkind = 'key-sun'\nat = [0, 0]\n[[thing]]\nkind = 'cuirass'\nat = [0, 0]";
    let studio = studio_with_weapons(items);
    let picture = |body: &str| {
        let plugin = stateless(studio.path(), "hider", "", &updating(body));
        Rig::new(&studio, "comfort.flashes = 0", &[&plugin]).step().picture()
    };
    let parts = ["Health", "Armour", "Ammo", "Keys", "Crosshair", "Messages", "Weapon"];
    let whole = picture("");
    let mut changed_by = vec![None; whole.len()];
    for part in parts {
        let without = picture(&format!("scene.hide(HudPart::{part})"));
        for at in (0..whole.len()).filter(|&at| without[at] != whole[at]) {
            assert_eq!(changed_by[at].replace(part), None, "{part} hides another part too");
        }
        assert!(changed_by.contains(&Some(part)), "{part} hides nothing");
    }
    let bare = picture("scene.hide_hud(); scene.hide(HudPart::Weapon)");
    assert!((0..whole.len()).all(|at| (bare[at] != whole[at]) == changed_by[at].is_some()));
}

#[test]
fn a_plugin_hides_what_other_plugins_draw_over_the_hud_but_not_its_own() {
    let studio = studio("");
    let painter = |x: usize, hides: &str| {
        let draw = crate::rig::drawing(&format!("canvas.set_pixel({x}, 0, 77)"));
        let methods = format!("const LAYER: Layer = Layer::OverHud; {draw} {}", updating(hides));
        stateless(studio.path(), &format!("painter{x}"), "", &methods)
    };
    let plugins = [painter(0, ""), painter(1, "scene.hide(HudPart::OtherPlugins)")];
    assert_eq!(Rig::new(&studio, "", &[&plugins[0], &plugins[1]]).step().picture()[..2], [FLOOR, 77]);
}

#[test]
fn a_plugin_draws_with_the_games_own_pictures() {
    let studio = studio(THING);
    let body = "let statue = world.find_sprite(\"stat\", 'a').unwrap().sprite();
        canvas.draw_sprite(statue, 0.0, 0.0);
        canvas.draw_sprite_part(statue, [30, 30, 99, 99], 100.0, 0.0);
        canvas.draw_sprite(world.textures().find(|&id| world.picture_name(id) == \"wall\").unwrap().sprite(), 200.0, 0.0);";
    let mut rig = Rig::new(&studio, "", &[&stateless(studio.path(), "icons", "", &crate::rig::drawing(body))]);
    rig.step();
    let pixels = [[0, 0], [5, 0], [100, 0], [109, 29], [110, 0], [200, 0]].map(|[x, y]| rig.at(x, y));
    assert_eq!(pixels, [FLOOR, STATUE, STATUE - 4, STATUE - 4, FLOOR, WALL]);
}

#[test]
fn a_plugin_writes_in_the_games_own_font_and_measures_it() {
    let studio = studio("");
    std::fs::write(studio.path().join("game.toml"), "player.weapons = []\nhud.font = 'letter#'").unwrap();
    std::fs::write(studio.path().join("sprites/letter065.png"), plain(150)).unwrap();
    // The letter is one pixel, which is drawn 12 high and 10 wide, as the game's art is made for tall pixels.
    let body = "canvas.draw_game_text(0.0, 0.0, \"aA\", Font::Text, 12.0, 1);
        world.log(Level::Info, &world.game_text_width(\"aA\", Font::Text, 12.0).round().to_string());";
    let mut rig = Rig::new(&studio, "", &[&stateless(studio.path(), "scribe", "", &crate::rig::drawing(body))]);
    rig.step();
    assert_eq!([[0, 0], [19, 11], [20, 0], [0, 12]].map(|[x, y]| rig.at(x, y)), [150, 150, FLOOR, FLOOR]);
    assert_eq!(logged(), "plugin scribe: 20");
}

#[test]
fn a_plugins_light_and_decal_show_unless_the_player_has_turned_those_off() {
    let studio = studio("light = 255");
    let body = "scene.add_light(Light::new([490.0, 0.0, 64.0], [255; 3], 100.0).brightness(4.0));
        scene.add_decal(Decal::new(Surface::FLOOR, [100.0, 0.0, 55.0], 20.0, DecalShape::Shadow, [250; 3]));";
    let plugin = stateless(studio.path(), "lamp", "", &updating(body));
    for (config, expected) in
        [("", [true, true]), ("video.lights = false", [false, true]), ("video.decals = false", [true, false])]
    {
        let mut rig = Rig::new(&studio, config, &[&plugin]);
        rig.step();
        assert_eq!(
            [rig.showing(512.0, 0.0, 64.0) > 3 * WALL, rig.showing(100.0, 0.0, 0.0) > 100],
            expected,
            "{config}"
        );
    }
}

#[test]
fn a_decal_that_a_plugin_leaves_stays_and_is_saved_with_the_game() {
    let studio = studio("");
    let body = "if world.seconds() < 0.15 {
        let hit = world.trace([0.0, 0.0, 64.0], [900.0, 0.0, 64.0]).unwrap();
        world.leave_decal(Decal::new(hit.surface().unwrap(), hit.position, 40.0, DecalShape::Shadow, [250; 3]));
    }";
    let mut rig = Rig::new(&studio, "", &[&stateless(studio.path(), "spray", "", &updating(body))]);
    assert!(rig.wait().tap("F5").showing(512.0, 0.0, 64.0) > 100);
    let mut without_plugin = Rig::configured(&studio, &[]);
    assert_eq!(without_plugin.step().showing(512.0, 0.0, 64.0), WALL);
    assert!(without_plugin.tap("F9").showing(512.0, 0.0, 64.0) > 100);
}
