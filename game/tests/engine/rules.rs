//! Users' own games: `pilaster new`, new monsters and weapons, and errors in the rules.

use std::path::MAIN_SEPARATOR;

use crate::journey::room;
use crate::rig::Rig;
use crate::support::command_line::{assert_one_error, folder, run};
use crate::support::pictures::png;

#[test]
fn a_new_monster_and_weapon_need_nothing_but_data() {
    let rules = r#"
        ammo.salt.most = 9
        attacks.pinch = { kind = "projectile", projectile = "grain", damage = 15, speed = 30 }
        attacks.slime = { kind = "hitscan", damage = 3 }
        things.grain = { radius = 2, height = 2, flies = true }
        things.shaker = { gives = { weapon = "shaker", ammo.salt = 5 } }
        [weapons.shaker]
        slot = 7
        ammo = "salt"
        sprite = "shaker"
        states = { ready = { frames = "A" }, fire = { frames = "A", ticks = 5, attack = "pinch" } }
        [things.slug]
        sprite = "slug"
        radius = 30
        health = 30
        [things.slug.states]
        idle = { frames = "A", ticks = 4, do = "look" }
        chase = { frames = "A", ticks = 4, do = "chase" }
        missile = { frames = "A", ticks = 500, do = "face", attack = "slime" }
        death = { frames = "B" }
    "#;
    let things = "[[thing]]\nkind = 'shaker'\nat = [0, 0]\n[[thing]]\nkind = 'slug'\nat = [-150, 0]";
    let folder = folder(&[
        ("c.toml", vec![]),
        ("game/game.toml", rules.into()),
        ("game/palette.png", png(16, 16, |x, y| Some((16 * y + x) as u8))),
        (
            "game/maps/m.toml",
            room("", &format!("light = 255\n{things}"))
                .replace("[0, 0]\ndefaults", "[0, 0]\nstart.angle = 180\ndefaults")
                .into(),
        ),
        ("game/sprites/slug-a.png", png(60, 60, |_, _| Some(251))),
        ("game/sprites/slug-b.png", png(60, 60, |_, _| Some(252))),
        ("game/sprites/shaker.png", png(40, 40, |_, _| Some(253))),
    ]);
    let mut rig = Rig::open(folder, "game", None);
    let seen = |rig: &mut Rig| [120, 235].map(|y| rig.frames(1, 0)[320 * y + 150]);
    rig.frames(10, 100);
    assert_eq!((seen(&mut rig), rig.sim().player_actor().health), ([251, 253], 97));
    rig.press("MouseLeft").press("MouseLeft");
    assert_eq!((seen(&mut rig), rig.sim().tally().kills), ([252, 253], sim::Progress { count: 1, total: 1 }));
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line_and_the_nearest_name() {
    let cases = [
        ("things.a.helth = 1", "2:10: there is no property \"helth\" (did you mean \"health\"?)"),
        ("thngs.a = {}", "2:1: there is no property \"thngs\" (did you mean \"things\"?)"),
        ("things.a.like = 'sentinal'", "2:17: there is no thing \"sentinal\" (did you mean \"sentinel\"?)"),
        ("things.a.drops = ['flask', 'zzzurnzzz']", "2:28: there is no thing \"zzzurnzzz\"; the nearest is \"urn\""),
        (
            "things.a.states.idle = { attack = 'javlin' }",
            "2:35: there is no attack \"javlin\" (did you mean \"javelin\"?)",
        ),
        (
            "things.a.states.idle = { do = 'chace' }",
            "2:31: there is no `do` action \"chace\" (did you mean \"chase\"?)",
        ),
        ("things.a.states.idle = { goto = 'idel' }", "2:33: there is no state \"idel\" (did you mean \"idle\"?)"),
        (
            "things.a.states.deth = {}",
            "2:17: this state is never used: no `goto` leads here, and among the built-in states there is no state \"deth\" (did you mean \"death\"?)",
        ),
        ("things.a.gives.ammo.bolt = 1", "2:21: there is no ammunition \"bolt\" (did you mean \"bolts\"?)"),
        ("player.weapons = ['Hamer']", "2:19: there is no weapon \"hamer\" (did you mean \"hammer\"?)"),
        (
            "attacks.a = { kind = 'laser' }",
            "2:22: there is no kind of attack \"laser\"; use one of: charge, hatch, hitscan,",
        ),
        (
            "attacks.a = { kind = 'melee', damge = 1 }",
            "2:31: there is no property \"damge\" (did you mean \"damage\"?)",
        ),
        ("attacks.a = { kind = 'melee' }", "2:13: this needs `damage`, as in damage = 10"),
        ("actions.a = { like = 'door', key = 'son' }", "2:36: there is no key \"son\" (did you mean \"sun\"?)"),
        ("actions.a = { like = 'door', also = 'a' }", "2:37: `also` forms a loop"),
        ("things = { a.like = 'b', b.like = 'a' }", "`like` forms a loop"),
        ("things = { a = {}, A = {} }", "2:20: \"a\" appears twice"),
        ("things.a.speed = nan", "2:18: NaN is past the limit; use a number from 0 to 64"),
        ("things.a.health = 'lots'", "2:19: expected a number, and found string"),
        ("weapons.a = { slot = 1 }", "2:13: this weapon has no ready state"),
    ];
    for (mistake, expected) in cases {
        let folder = folder(&[("g/game.toml", format!("# Mine.\r\n{mistake}").into())]);
        assert_one_error(&folder, "shot g --out a.png", expected);
        assert_one_error(&folder, "shot g --out a.png", &format!("g{MAIN_SEPARATOR}game.toml:2:"));
    }
}

#[test]
fn what_is_only_missing_is_a_warning_with_its_place_and_the_nearest_name() {
    let rules = "things.a = { sprite = 'scarb', wake_sound = 'owl-woke' }\nthings.b = { sprite = 'owl', frames = 'Z' }";
    let more = "effect = 'blnk'\naction = 'dor'\n[[thing]]\nkind = 'a'\nat = [0, 99]\n[[thing]]\nkind = 'b'\nat = [0, 99]\naction = 'open'";
    let folder = folder(&[
        ("g/game.toml", rules.into()),
        ("g/maps/one.toml", room("next = 'onr'\nmusic = 'forgs'", more).into()),
    ]);
    let (code, _, errors) = run(&folder, "shot g --out a.png");
    let errors = errors.replace(MAIN_SEPARATOR, "/");
    for expected in [
        "sprite \"scarb\" (did you mean \"scarab\"?), named at g/game.toml:1:23",
        "frame Z of sprite \"owl\", named at g/game.toml:2:39",
        "g/game.toml:1:45: there is no sounds/owl-woke.wav (did you mean \"owl-wake\"?)",
        "\"blnk\" (did you mean \"blink\"?)",
        "\"dor\" (did you mean \"door\"?)",
        "no `target`, and do nothing: \"open\"",
        "there is no map \"onr\" (did you mean \"one\"?)",
        "there is no music/forgs.wav (did you mean \"forge\"?)",
    ] {
        assert!(code == 0 && errors.contains(expected), "{expected} in {errors}");
    }
}

#[test]
fn a_maps_links_are_checked() {
    for (more, expected) in [
        (
            "tag = 'gate'\naction = 'open'\ntarget = 'gat'",
            "12:10: there is no sector or thing with the tag \"gat\" (did you mean \"gate\"?)",
        ),
        ("target = 'gate'", "this target has no `action`"),
        ("style = 'cav'\n[styles.cave]", "there is no style \"cav\" (did you mean \"cave\"?)"),
        ("[styles.cave]\nsecret = true", "styles cannot have secret"),
        ("[[thing]]\nkind = 'owl'\nat = [0, 0]\nwaits = true", "give it a `tag`"),
    ] {
        assert_one_error(&folder(&[("m.toml", room("", more).into())]), "shot m.toml --out a.png", expected);
    }
    assert_one_error(
        &folder(&[]),
        "shot --skill hrad --out a.png",
        "there is no skill \"hrad\" (did you mean \"hard\"?)",
    );
}

#[test]
fn new_writes_a_game_that_opens_without_a_word_and_never_over_another() {
    let home = folder(&[("c.toml", vec![])]);
    assert_eq!(run(&home, "new L'e\u{301}té").0, 0);
    for map in ["first", "second"] {
        assert_eq!(
            run(&home, &format!("shot L'e\u{301}té --map {map} --out a.png")),
            (0, String::new(), String::new())
        );
    }
    assert_one_error(&home, "new L'e\u{301}té", "this exists already");
    let mut rig = Rig::open(home, "L'e\u{301}té", None);
    assert!(!rig.frames(1, 0).is_empty() && rig.find("L'été", 3).is_some());
}

#[test]
fn the_examples_in_the_manual_of_states_are_valid_rules() {
    let manual = include_str!("../../../docs/making/states.md");
    let examples = Vec::from_iter(manual.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap()));
    assert!(examples.len() >= 4);
    for example in examples {
        let game = crate::support::command_line::folder(&[("game.toml", example.as_bytes().to_vec())]);
        let campaign = pilaster::tools::campaign(&[game.path().to_owned()], Default::default());
        assert!(campaign.is_ok_and(|campaign| campaign.start_without_pictures("temple").is_ok()), "{example}");
    }
}
