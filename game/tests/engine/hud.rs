//! The HUD's layouts, its crosshair, and the signs of hits that are given and taken.

use std::cell::RefCell;
use std::rc::Rc;

use pilaster::api::world::EventKind;
use pilaster::api::{Frame, NoOverlay, Overlay, OverlayContext};
use pilaster::{BuiltInOverlay, Game};

use crate::journey::{RULES, room};
use crate::rig::Rig;
use crate::support::command_line::folder;
use crate::support::wad;

const SIZES: [[usize; 2]; 4] = [[320, 200], [640, 480], [1280, 720], [1720, 720]];
/// The player stands on armour and on every key.
const ITEMS: &str = "[[thing]]\nkind = 'cuirass'\nat = [0, 0]\n[[thing]]\nkind = 'key-sun'\nat = [0, 0]\n\
    [[thing]]\nkind = 'key-moon'\nat = [0, 0]\n[[thing]]\nkind = 'key-blood'\nat = [0, 0]";
const BAR: u8 = 202;
const DIGIT: u8 = 210;

/// The places of the pixels that differ between two pictures.
fn differences(first: &[u8], second: &[u8], width: usize) -> Vec<[usize; 2]> {
    (0..first.len()).filter(|&at| first[at] != second[at]).map(|at| [at % width, at / width]).collect()
}

/// The pixels that the HUD covers, with time standing still.
fn hud_pixels(mut rig: Rig, size: [usize; 2]) -> Vec<[usize; 2]> {
    rig.resize(size).frames(1, 40);
    let with_hud = rig.frames(1, 0);
    rig.game.replace_overlay(BuiltInOverlay::Hud, NoOverlay);
    differences(&with_hud, &rig.frames(1, 0), size[0])
}

fn gauge_pixels(hud: &str, size: [usize; 2]) -> Vec<[usize; 2]> {
    hud_pixels(Rig::journey(&format!("[hud]\ncrosshair = 'off'\nmessages = false\n{hud}"), ITEMS, Some("one")), size)
}

#[test]
fn each_layout_covers_less_than_the_one_before_and_size_scales_it() {
    let covered = |hud: &str| gauge_pixels(hud, [1280, 720]).len();
    let [full, compact, minimal, none] =
        ["full", "compact", "minimal", "none"].map(|layout| covered(&format!("layout = '{layout}'")));
    assert!(full > compact && compact > minimal && minimal > 0 && none == 0, "{full} {compact} {minimal} {none}");
    assert!(covered("size = 0.5") < full / 2 && covered("size = 1.5") > 3 * full / 2);
}

#[test]
fn no_layout_or_size_reaches_into_the_captions_band() {
    let mut rig = Rig::journey("", ITEMS, Some("one"));
    rig.frames(1, 40);
    let band_and_corner = |rig: &mut Rig| {
        SIZES.map(|size @ [width, height]| {
            let picture = rig.resize(size).frames(1, 0);
            let rows =
                |from: usize, to: usize| picture[height * from / 100 * width..height * to / 100 * width].to_vec();
            (rows(62, 78), rows(90, 100))
        })
    };
    let bare = band_and_corner(rig.save("hud.layout = 'none'"));
    for layout in ["full", "compact", "minimal"] {
        for size in [0.5, 1.0, 1.2, 1.5] {
            let shown = band_and_corner(rig.save(&format!("hud = {{ layout = '{layout}', size = {size} }}")));
            for ((band, corner), (bare_band, bare_corner)) in shown.iter().zip(&bare) {
                assert!(band == bare_band && corner != bare_corner, "{layout} at {size}");
            }
        }
    }
}

#[test]
fn a_width_keeps_the_gauges_within_a_centred_box_of_that_shape() {
    for (width, box_pixels) in [("full", 1720), ("16:9", 1280), ("4:3", 960)] {
        let columns = Vec::from_iter(gauge_pixels(&format!("width = '{width}'"), [1720, 720]).iter().map(|&[x, _]| x));
        let margins = [*columns.iter().min().unwrap(), 1719 - columns.iter().max().unwrap()];
        let outside = (1720 - box_pixels) / 2;
        assert!(margins.iter().all(|margin| (outside..outside + 16).contains(margin)), "{width}: {margins:?}");
    }
}

#[test]
fn each_crosshair_has_its_own_shape_and_is_the_same_on_both_sides() {
    for size in [[320, 200], [1280, 720]] {
        let mut shapes = Vec::from(["off", "dot", "cross", "circle", "chevron"].map(|shape| {
            let config = format!("hud = {{ layout = 'none', messages = false, crosshair = '{shape}' }}");
            hud_pixels(Rig::journey(&config, "", Some("one")), size)
        }));
        assert!(shapes[0].is_empty());
        for shape in &shapes[1..] {
            let columns = || shape.iter().map(|&[x, _]| x);
            assert_eq!(columns().min().unwrap() + columns().max().unwrap(), size[0]);
        }
        shapes.sort();
        shapes.dedup();
        assert_eq!(shapes.len(), 5);
    }
}

#[test]
fn a_message_follows_the_text_size_and_wraps_to_stay_on_screen() {
    let map = room("title = 'The Long Hall of the Drowned Kings'", "");
    let open = |config: &str| {
        let mut rig = Rig::open(folder(&[("c.toml", config.into()), ("m.toml", map.clone().into())]), "m.toml", None);
        rig.frames(1, 0);
        rig
    };
    assert!(open("").shows("The Long Hall of the Drowned Kings"));
    let large = open("comfort.text_size = 2");
    assert!(large.find("The Long Hall of the", 2).is_some() && large.find("Drowned Kings", 2).is_some());
    assert!(!open("hud.messages = false").shows("The Long Hall"));
}

/// Notes the name of each sound that is played.
struct SoundLog(Rc<RefCell<Vec<String>>>);

impl Overlay for SoundLog {
    fn draw(&mut self, _frame: &mut Frame<'_>, context: &OverlayContext<'_>) {
        let sounds = context.world().events().filter(|event| event.kind == EventKind::Sound);
        self.0.borrow_mut().extend(sounds.map(|event| event.name.to_owned()));
    }
}

fn log_sounds(game: &mut Game) -> Rc<RefCell<Vec<String>>> {
    let log = Rc::default();
    game.add_overlay(SoundLog(Rc::clone(&log)));
    log
}

/// What a player gets from shooting at one thing.
struct Feedback {
    /// For each frame, how many pixels the hit marker covers.
    marker_sizes: Vec<usize>,
    sounds: Vec<String>,
}

/// Plays the same fight with the hit marker and without it.
fn shoot(kind: &str, config: &str) -> Feedback {
    let rules = format!(
        "{RULES}hud = {{ hit_sound = 'secret', kill_sound = 'key' }}\nthings.target = {{ like = 'scarab', health = 60 }}"
    );
    let map = room("", &format!("[[thing]]\nkind = '{kind}'\nat = [-300, 0]"))
        .replace("start.at = [0, 0]", "start = { at = [0, 0], angle = 180 }");
    let open = |config: &str| {
        let files = [
            ("c.toml", config.into()),
            ("game/game.toml", rules.clone().into()),
            ("game/maps/one.toml", map.clone().into()),
        ];
        let mut rig = Rig::open(folder(&files), "game", Some("one"));
        rig.frames(1, 0);
        rig.hold("MouseLeft", 1.0);
        rig
    };
    let mut marked = open(config);
    let mut plain = open(&format!("hud.hit_marker = 'off'\n{config}"));
    let log = log_sounds(&mut marked.game);
    let marker_sizes = (0..150).map(|_| differences(&marked.frames(1, 29), &plain.frames(1, 29), 320).len()).collect();
    Feedback { marker_sizes, sounds: log.take().into_iter().filter(|name| name == "secret" || name == "key").collect() }
}

#[test]
fn a_hit_is_marked_and_heard_and_a_kill_has_a_larger_mark_and_its_own_sound() {
    let Feedback { marker_sizes, sounds } = shoot("target", "");
    let shown = Vec::from_iter(marker_sizes.iter().copied().filter(|&size| size > 0));
    assert!(shown[shown.len() - 1] > 3 * shown[0] / 2 && marker_sizes.ends_with(&[0]), "{marker_sizes:?}");
    let (kill, hits) = sounds.split_last().unwrap();
    assert!(kill == "key" && !hits.is_empty() && hits.iter().all(|hit| hit == "secret"), "{sounds:?}");
    assert!(shoot("target", "hud.hit_sounds = false").sounds.is_empty());
}

#[test]
fn shooting_scenery_is_no_hit() {
    let Feedback { marker_sizes, sounds } = shoot("keg", "");
    assert!(sounds.is_empty() && marker_sizes.iter().all(|&size| size == 0));
}

#[test]
fn with_flashes_off_the_marker_does_not_blink_during_rapid_fire() {
    let appearances = |config: &str| {
        shoot("target", config).marker_sizes.windows(2).filter(|pair| pair[0] == 0 && pair[1] > 0).count()
    };
    assert!(appearances("") > 1);
    assert_eq!(appearances("comfort.flashes = 0"), 1);
}

#[test]
fn an_arc_points_to_the_side_that_an_attack_came_from() {
    // The player faces east, so north is on the left.
    for (attacker, expected) in [([0, 60], [-1, 0]), ([0, -60], [1, 0]), ([-60, 0], [0, 1])] {
        let [with_arc, without] = [true, false].map(|is_on| {
            let scarab = format!("[[thing]]\nkind = 'scarab'\nat = {attacker:?}");
            let mut rig = Rig::journey(&format!("hud.damage_direction = {is_on}"), &scarab, Some("one"));
            rig.hold("MouseLeft", 1.0).frames(10, 30);
            rig.hold("MouseLeft", 0.0);
            while rig.sim().player_actor().health == 100 {
                rig.frames(1, 30);
            }
            rig.frames(1, 0)
        });
        let arc = differences(&with_arc, &without, 320);
        let middle = [0, 1].map(|axis| (arc.iter().map(|pixel| pixel[axis]).sum::<usize>() / arc.len()) as i32);
        let side = [middle[0] - 160, middle[1] - 120].map(|offset| (offset / 15).signum());
        assert_eq!(side, expected, "{middle:?}");
        assert!(arc.iter().all(|&[_, y]| y < 240 * 62 / 100 + 1));
    }
}

fn patch_with_offsets([width, height]: [i32; 2], offsets: [i32; 2], index: u8) -> Vec<u8> {
    let columns = wad::patch(width, height, |_, _| Some(index))[8..].to_vec();
    [wad::shorts(&[width, height, offsets[0], offsets[1]]), columns].concat()
}

/// A Doom game whose status bar and digits are each of one colour, drawn at 1280x480.
fn doom_picture(bar: Vec<u8>, config: &str) -> Vec<u8> {
    let mut lumps = wad::base();
    lumps.push(("STBAR", bar));
    let digits =
        ["STTNUM0", "STTNUM1", "STTNUM2", "STTNUM3", "STTNUM4", "STTNUM5", "STTNUM6", "STTNUM7", "STTNUM8", "STTNUM9"];
    lumps.extend(digits.map(|name| (name, patch_with_offsets([13, 16], [0, 0], DIGIT))));
    let folder = folder(&[("c.toml", config.into()), ("base.wad", wad::iwad(&lumps))]);
    Rig::open(folder, "base.wad", Some("MAP01")).resize([1280, 480]).frames(2, 0)
}

/// The first and last columns, and the first and last rows, that have a colour.
fn extent(picture: &[u8], index: u8) -> Option<[usize; 4]> {
    let places = || (0..picture.len()).filter(|&at| picture[at] == index);
    let columns = || places().map(|at| at % 1280);
    Some([columns().min()?, columns().max()?, places().min()? / 1280, places().max()? / 1280])
}

#[test]
fn a_status_bar_of_any_width_is_centred_whatever_its_offset() {
    let usual = doom_picture(patch_with_offsets([320, 32], [0, 0], BAR), "");
    for (width, offset) in [(320, 0), (426, 53), (426, 0), (426, -53), (384, 32), (560, 120), (576, 0)] {
        let picture = doom_picture(patch_with_offsets([width, 32], [offset, 0], BAR), "");
        // Each of the bar's pixels is two wide, and 2.4 high.
        let expected = [640 - width as usize, 639 + width as usize, 403, 479];
        assert_eq!(extent(&picture, BAR), Some(expected), "{width} wide, offset by {offset}");
        assert_eq!(extent(&picture, DIGIT), extent(&usual, DIGIT));
    }
}

#[test]
fn a_taller_status_bar_is_raised_by_its_offset() {
    let picture = doom_picture(patch_with_offsets([426, 42], [53, 10], BAR), "");
    assert_eq!(extent(&picture, BAR), Some([214, 1065, 379, 479]));
}

#[test]
fn a_doom_game_has_a_smaller_bar_or_its_own_digits_in_the_corners() {
    let picture = |config: &str| doom_picture(patch_with_offsets([320, 32], [0, 0], BAR), config);
    assert_eq!(extent(&picture("hud.size = 0.5"), BAR), Some([480, 799, 442, 479]));
    for layout in ["compact", "minimal"] {
        let picture = picture(&format!("hud.layout = '{layout}'"));
        let [left, right, top, _] = extent(&picture, DIGIT).unwrap();
        assert!(extent(&picture, BAR).is_none() && left < 100 && right > 1180 && top > 400, "{layout}");
    }
    assert!(extent(&picture("hud.layout = 'none'"), DIGIT).is_none());
}
