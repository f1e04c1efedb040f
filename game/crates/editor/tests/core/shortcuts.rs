//! Drives the whole editor with keys, without a window, and looks at what it saves.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{CentralPanel, Context, Event, Frame, Key, Modifiers, Pos2, RawInput, Rect};
use pilaster_editor::Editor;
use pilaster_editor::core::{
    Bookmark, Disk, Document, EditorHost, ExportJob, Folders, ListedFile, Lock, MapLocation, MapResources, OpenedMap,
    SaveError,
};
use raster::Kernels;

use crate::support::{HEADER, MemoryDisk, at, open, sound_map};

const PATH: &str = "a.toml";
const ROOM: &str = "
[[sector]]
points = [[0, 0], [0, 256], [256, 256], [256, 0]]
[[thing]]
kind = 'urn'
at = [32, 200]
";
/// Two rooms that are close to the first one, on either side of it.
const NEIGHBOURS: &str = "
[[sector]]
points = [[264, 0], [264, 256], [400, 256], [400, 0]]
[[sector]]
points = [[-144, 0], [-144, 256], [-8, 256], [-8, 0]]
";

/// A host that has one map and no other files.
#[derive(Default)]
struct OneMapHost(MemoryDisk);

impl Disk for OneMapHost {
    fn read(&self, path: &Path) -> Result<Option<Vec<u8>>, String> {
        self.0.read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.0.write(path, bytes)
    }

    fn remove(&self, path: &Path) {
        self.0.remove(path);
    }

    fn lock(&self, path: &Path) -> Result<Option<Lock>, String> {
        self.0.lock(path)
    }
}

impl Folders for OneMapHost {
    fn list(&self, _: &Path) -> Result<Vec<ListedFile>, String> {
        Ok(Vec::new())
    }

    fn is_folder(&self, _: &Path) -> bool {
        false
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.files.borrow().contains_key(path)
    }

    fn home(&self) -> Option<PathBuf> {
        None
    }

    fn bookmarks(&self) -> Vec<Bookmark> {
        Vec::new()
    }
}

impl EditorHost for OneMapHost {
    fn open_map(&self, _: &MapLocation, _: &Document, _: &[PathBuf]) -> Result<OpenedMap, String> {
        Err("there is no other map".into())
    }

    fn load_resources(&self, _: &Path, _: &[PathBuf]) -> Result<MapResources, String> {
        let library = session::content::load(&[]).unwrap().library;
        Ok(MapResources { library, files: Vec::new(), game_folder: None, maps: Vec::new() })
    }

    fn recent_maps(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn maps_in_wad(&self, _: &Path) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    fn export(&self, _: &ExportJob) -> Result<Vec<String>, SaveError> {
        Err(SaveError::Refused("this host exports nothing".into()))
    }
}

struct Window {
    editor: Editor,
    context: Context,
    host: Rc<OneMapHost>,
}

impl Window {
    /// Opens a map, with the pointer near the middle of the 2D view.
    fn new(text: &str) -> Self {
        let host = Rc::new(OneMapHost::default());
        let path = Path::new(PATH);
        host.write(path, text.as_bytes()).unwrap();
        let opened = OpenedMap {
            source: MapLocation::Toml(path.into()),
            document: Document::open(path, &*host, "").unwrap(),
            resources: host.load_resources(path, &[]).unwrap(),
            losses: Vec::new(),
        };
        let editor = Editor::new(opened, host.clone(), Kernels::best()).unwrap();
        let mut window = Self { editor, context: Context::default(), host };
        for _ in 0..3 {
            window.frame(Modifiers::NONE, vec![Event::PointerMoved(Pos2::new(570.0, 420.0))]);
        }
        window
    }

    fn frame(&mut self, modifiers: Modifiers, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_max(Pos2::ZERO, Pos2::new(1400.0, 800.0)));
        let input = RawInput { screen_rect, modifiers, events, ..RawInput::default() };
        _ = self.context.run(input, |context| {
            CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.editor.show(ui, false));
        });
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(modifiers, vec![event(true)]);
        self.frame(Modifiers::NONE, vec![event(false)]);
    }

    /// Presses Ctrl+S, and returns the text on the disk.
    fn save(&mut self) -> String {
        self.press(Modifiers::COMMAND, Key::S);
        String::from_utf8(self.host.read(Path::new(PATH)).unwrap().unwrap()).unwrap()
    }
}

#[test]
fn the_rotation_keys_carry_a_rooms_contents_and_refuse_an_overlap() {
    let text = format!("{HEADER}{ROOM}{NEIGHBOURS}");
    let mut window = Window::new(&text);
    window.press(Modifiers::NONE, Key::Comma);
    assert_eq!(window.save(), text);
    window.press(Modifiers::SHIFT, Key::R);
    assert_eq!(sound_map(&open(&window.save())).things[0].pose.at, at([56, 32]));
}

#[test]
fn saving_stops_at_a_refused_preview_and_leaves_it_open() {
    let text = format!("{HEADER}{ROOM}{NEIGHBOURS}");
    let mut window = Window::new(&text);
    window.press(Modifiers::SHIFT, Key::R);
    // Curved walls bulge into the neighbours.
    window.press(Modifiers::NONE, Key::L);
    window.press(Modifiers::COMMAND, Key::A);
    window.press(Modifiers::SHIFT, Key::C);
    assert_eq!(window.save(), text);
    assert_eq!(window.save(), text);
    window.press(Modifiers::NONE, Key::Escape);
    let map = sound_map(&open(&window.save()));
    assert_eq!((map.lines.len(), map.things[0].pose.at), (12, at([56, 32])));
}
