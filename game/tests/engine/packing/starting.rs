//! The real program, in the place of the stand-in, starts the packed game.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::downloads::{Archive, MARK, windows_program};
use super::{assert_refused, pack, workshop};
use crate::journey::room;
use crate::support::command_line::shot;
use crate::support::libraries::{REPOSITORY, c};
use crate::support::pictures::plain;
use crate::support::read_png;

/// A packed game that a player has unpacked.
struct Unpacked {
    folder: TempDir,
}

impl Unpacked {
    fn new(archive: &Archive) -> Self {
        // A hard link to the program must be on the same disk.
        let folder = tempfile::Builder::new().prefix("é unpacked ").tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for (path, file) in archive {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            if file.is_executable {
                std::fs::hard_link(env!("CARGO_BIN_EXE_pilaster"), &path).unwrap();
                std::os::unix::fs::symlink(&path, folder.path().join("link")).unwrap();
            } else {
                std::fs::write(path, &file.bytes).unwrap();
            }
        }
        Self { folder }
    }

    /// Starts the game through a symbolic link, in the player's home folder.
    fn command(&self, home: &Path, arguments: &str) -> Command {
        let mut command = Command::new(self.folder.path().join("link"));
        command.env_clear().env("HOME", home).env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        command.env("PILASTER_CONFIG", "missing.toml").current_dir(home).args(arguments.split(' '));
        command
    }

    fn output(&self, home: &Path, arguments: &str) -> String {
        let output = self.command(home, arguments).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn shot(&self, home: &Path) -> (usize, usize, Vec<[u8; 4]>) {
        self.output(home, "shot --out shot.png");
        read_png(&home.join("shot.png"))
    }

    /// Plays a map until its autosave is in the folder `saves`, and returns the path of that save.
    fn play_until_saved(&self, home: &Path, map: &str, saves: &Path) -> PathBuf {
        let mut game = self.command(home, &format!("--map {map}")).stderr(Stdio::null()).spawn().unwrap();
        let is_wanted = |path: &PathBuf| path.to_string_lossy().ends_with(&format!("{map}.save"));
        let mut save = None;
        for _ in 0..3000 {
            save = session::files::sorted_entries(saves).into_iter().find(is_wanted);
            if save.is_some() || game.try_wait().unwrap().is_some() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        game.kill().unwrap();
        game.wait().unwrap();
        save.expect("entering a map writes a save")
    }
}

#[test]
fn the_game_starts_with_its_own_defaults_under_the_players_changes() {
    let config = "[video]\nsize = '96x60'\ngamma = 1.5\n[bindings]\nfire = ['K']\nuse = ['J']\n";
    let maker = workshop(&[("game/config.toml", config.into()), ("game/textures/marble.png", plain(200))]);
    let game = Unpacked::new(&pack(&maker, "game --download linux.tar.gz", "out.tar.gz").0);
    let expected = shot(&maker, "game --config game/config.toml");
    drop(maker);
    let home = tempfile::tempdir().unwrap();
    assert!(game.shot(home.path()) == expected);
    assert_eq!(game.output(home.path(), "check"), "one: no problems\ntwo: no problems\n");

    let path = home.path().join(".config/pilaster-games/two-rooms/config.toml");
    assert_eq!(game.output(home.path(), "config path").trim(), path.to_str().unwrap());
    session::files::replace_with_folders(&path, b"video.size = '64x40'\nbindings.use = ['U']").unwrap();
    let changes = game.output(home.path(), "config check");
    for line in ["64x40", "video.gamma = 1.5", r#"bindings.fire = ["K"]"#, r#"bindings.use = ["U"]"#] {
        assert!(changes.contains(line), "{changes}");
    }
}

#[test]
fn a_new_version_in_another_folder_keeps_the_players_saves() {
    let maker = workshop(&[("game/config.toml", b"video.size = '64x40'".into())]);
    let home = tempfile::tempdir().unwrap();
    let saves = home.path().join(".local/share/pilaster-games/two-rooms/saves/packed-two-rooms");
    let first = Unpacked::new(&pack(&maker, "game --download linux.tar.gz", "out.zip").0);
    let save = first.play_until_saved(home.path(), "one", &saves);

    std::fs::write(maker.path().join("game/maps/two.toml"), room("title = 'Changed'", "")).unwrap();
    let second = Unpacked::new(&pack(&maker, "game --download linux.tar.gz", "out.zip").0);
    second.play_until_saved(home.path(), "two", &saves);
    assert!(second.output(home.path(), &format!("replay {}", save.display())).starts_with("one: "));
    // The config that the first run has written must not hide the game's defaults.
    assert_eq!(second.shot(home.path()).0, 64);
}

#[test]
fn a_named_plugin_is_packed_with_the_file_that_it_reads_and_runs_with_the_games_settings() {
    let config = "video.size = '160x100'\n[plugins.compass]\ncolour = '#ff0000'\n";
    let maker = workshop(&[
        ("game/config.toml", config.into()),
        ("shared/dial.png", plain(9)),
        ("shared/private.png", plain(9)),
        ("windows/pilaster.exe", windows_program(MARK)),
    ]);
    let source = std::fs::read_to_string(format!("{REPOSITORY}/plugins/compass/compass.c")).unwrap();
    let load = r#"if (!host->load_picture(host, (PilasterText)PILASTER_TEXT("dial.png"))) return NULL; Compass *compass = malloc"#;
    c(&maker.path().join("shared"), "needle", "engine-api/include", &source.replace("Compass *compass = malloc", load));
    let plugin = "--plugin shared/libneedle.so";

    let (archive, _) = pack(&maker, &format!("game --download linux.tar.gz {plugin}"), "out.zip");
    let packed = archive.keys().filter_map(|path| path.strip_prefix("two-rooms/game_data/plugins/"));
    assert_eq!(Vec::from_iter(packed), ["compass/dial.png", "compass/libpilaster_compass.so"]);
    let home = tempfile::tempdir().unwrap();
    let game = Unpacked::new(&archive);
    let with_plugin = game.shot(home.path());
    assert!(with_plugin == shot(&maker, &format!("game --config game/config.toml {plugin}")));
    let path = home.path().join(".config/pilaster-games/two-rooms/config.toml");
    session::files::replace_with_folders(&path, b"plugins.compass.enabled = false").unwrap();
    assert!(game.shot(home.path()) != with_plugin);

    assert_refused(&maker, &format!("game --download windows {plugin}"), "--target x86_64-pc-windows-gnu");
}
