//! The live view shows what the game shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use formats::Library;
use pilaster_api::{Frame, RenderContext, WorldRenderer};
use pilaster_editor::core::{Document, DragSet, EntryRole, MapElement, PickTarget, Preview, pick};
use raster::Kernels;
use render::{RendererKind, SoftwareRenderer};
use session::{GameOptions, Session};
use world::{Camera, Point};

use super::game_with;
use crate::support::{at, open};

const SIZE: [usize; 2] = [160, 120];
const RULES: &str = "
[actions]
pool = { do = 'water', depth = 56, bed = 'seabed', tint = '#3c8cdc' }
glass = { do = 'translucent', opacity = 0.4 }
dawn = { do = 'sky', texture = 'sky-dawn' }
lit = { do = 'floor_light', numbers = [900, 901], bits = [{ mask = 1, values = [{ light = 0 }, { light = 255 }] }] }
";
const ROOMS: &str = "
start.at = [16, 128]
defaults = { wall_texture = 'marble', floor_texture = 'tiles', ceiling_texture = 'coffers', light = 128 }
[[sector]]
points = [[256, 0], [512, 0], [512, 256], [256, 256]]
ceiling_texture = 'sky'
[[sector]]
points = [[0, 0], [256, 0], [256, 256], [0, 256]]
";
const LIGHT: &str = "[[thing]]\nkind = 'light-red'\nat = [200, 128]";

/// The game's first frame, and its camera.
fn in_game(library: &Library, document: &Document) -> (Vec<u8>, Camera) {
    let mut library = library.clone();
    library.add_map("a", document.playtest_file(None));
    let mut session = Session::for_playtest(&[], library, GameOptions::default()).unwrap();
    session.level_mut().update_scene(Default::default(), Default::default());
    let mut pixels = vec![0; SIZE[0] * SIZE[1]];
    let mut frame = Frame::new(&mut pixels, SIZE[0], SIZE[1], SIZE[0]);
    SoftwareRenderer::new(RendererKind::Bsp, 1).unwrap().draw(&mut frame, &RenderContext::new(session.world()));
    (pixels, session.sim().camera())
}

fn show(preview: &mut Preview, text: &str) -> Document {
    let document = open(text);
    preview.show(Arc::new(document.build_map().unwrap()));
    document
}

fn empty_preview(library: &Library) -> Preview {
    Preview::new(library, Arc::new(open("").build_map().unwrap()), Kernels::best()).unwrap()
}

#[test]
fn after_each_edit_the_view_has_the_pixels_of_the_games_first_frame() {
    let library = game_with(RULES);
    let mut preview = empty_preview(&library);
    preview.options.shows_markers = false;
    let mut pictures = BTreeSet::new();
    for addition in [
        "",
        LIGHT,
        "floor_texture = 'molten'\n[[thing]]\nkind = 'sentinel'\nat = [140, 128]",
        "action = 'lit#901'",
        // The eye is under this water.
        "action = 'pool'",
        "action = 'dawn'\nceiling_texture = 'sky'\n[[wall]]\npoints = [[128, 64], [128, 128]]\ntexture = 'brick'\naction = 'glass'",
    ] {
        let document = show(&mut preview, &format!("{ROOMS}{addition}"));
        let (expected, camera) = in_game(&library, &document);
        assert!(preview.draw(camera, SIZE) == expected, "{addition}");
        assert!(pictures.insert(expected), "this changes nothing in view: {addition}");
    }
}

#[test]
fn an_invisible_light_can_be_seen_picked_dragged_and_switched_off() {
    let mut preview = empty_preview(&game_with(""));
    let camera = Camera { at: Point::from_units([16.0, 128.0]), height: 64.0, angle: Default::default(), pitch: 0.0 };
    assert_eq!(BTreeSet::from_iter(preview.draw(camera, SIZE)).len(), 1, "a map with no rooms is blank");
    show(&mut preview, ROOMS);
    let unlit = preview.draw(camera, SIZE);

    let mut document = show(&mut preview, &format!("{ROOMS}{LIGHT}"));
    let light = document.model.of_role(EntryRole::Thing).next().unwrap().0;
    let in_middle = |preview: &Preview| pick(preview, camera, [80.0, 60.0], SIZE).unwrap().spot;
    let marked = preview.draw(camera, SIZE);
    let [red, green, _] = preview.catalogue.art.palette.colours()[usize::from(marked[60 * SIZE[0] + 80])];
    assert!(red > 200 && green < 128, "the marker has the light's colour");
    assert_eq!(in_middle(&preview), PickTarget::Thing(light));

    preview.options.shows_markers = false;
    assert_ne!(in_middle(&preview), PickTarget::Thing(light));
    let lit = preview.draw(camera, SIZE);
    let drag_set = DragSet::new(&document.model, &[MapElement::Entry(light)].into());
    let to = |point: Point| point.moved([-1.0, 1.0], 64.0);
    preview.drag(&drag_set, to);
    let dragged = preview.draw(camera, SIZE);
    document.model = drag_set.moved(to).model;
    preview.show(Arc::new(document.build_map().unwrap()));
    assert!(lit != unlit && dragged != lit && dragged == preview.draw(camera, SIZE));

    preview.options.shows_lights = false;
    assert!(preview.draw(camera, SIZE) == unlit);

    // During a drag, a line may have no length and a room may be inside out.
    preview.options = Default::default();
    let corner = DragSet::new(&document.model, &[MapElement::Vertex(at([256, 256]))].into());
    for place in [[256, 0], [0, 256], [0, 0], [136, 192], [-64, -64]] {
        preview.drag(&corner, |_| at(place));
        assert!(preview.draw(camera, SIZE) != dragged, "{place:?}");
    }

    // A map with errors is drawn as far as it can be.
    for broken in [
        "ceiling = -8",
        "[[sector]]\npoints = [[100, 100], [300, 120], [100, 140], [300, 90]]\naction = 'teleport'",
        "[[sector]]\npoints = [[8, 8]]\neffect = 'blink'\n[[thing]]\nkind = 'light-red'\nat = [-99, 0]",
    ] {
        show(&mut preview, &format!("{ROOMS}{broken}\n{LIGHT}"));
        assert_eq!(preview.draw(camera, SIZE).len(), SIZE[0] * SIZE[1]);
    }
}
