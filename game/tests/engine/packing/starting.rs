//! The real program, in the place of the stand-in, starts the packed game.

use std::path::Path;
use std::process::Command;

use session::{GameOptions, Session};
use tempfile::TempDir;

use super::downloads::{Archive, MARK, windows_program};
use super::{assert_refused, pack, workshop};
use crate::journey::room;
use crate::support::command_line::{run, shot};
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
        command.env_clear().env("HOME", home).env("SDL_VIDEODRIVER", "none");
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
}

#[test]
fn the_game_starts_with_its_own_defaults_under_the_players_changes() {
    let config = "[video]\nsize = '96x60'\ngamma = 1.5\n[bindings]\nfire = ['K']\nuse = ['J']\n";
    let maker = workshop(&[("game/config.toml", config.into()), ("game/textures/marble.png", plain(200))]);
    let game = Unpacked::new(&pack(&maker, "game --download linux.tar.gz", "out.tar.gz").0);
    let expected = shot(&maker, "game --config game/config.toml");
    drop(maker);
    let home = tempfile::tempdir().unwrap();
    // The first play writes the player's config before it finds that there is no display.
    let path = home.path().join(".config/pilaster-games/two-rooms/config.toml");
    assert!(!game.command(home.path(), "play").output().unwrap().status.success() && path.exists());
    assert!(game.shot(home.path()) == expected);
    assert_eq!(game.output(home.path(), "check"), "one: no problems\ntwo: no problems\n");

    session::files::replace_with_folders(&path, b"video.size = '64x40'\nbindings.use = ['U']").unwrap();
    let changes = game.output(home.path(), "config check");
    for line in ["64x40", r#"bindings.fire = ["K"]"#, r#"bindings.use = ["U"]"#] {
        assert!(changes.contains(line), "{changes}");
    }
}

#[test]
fn a_fixed_save_folder_is_kept_by_a_new_version_in_another_place() {
    let maker = workshop(&[("new/maps/one.toml", room("title = 'Changed'", "").into())]);
    let open = |game: &str| {
        let mut session = Session::in_map(&[maker.path().join(game)], None, GameOptions::default()).unwrap();
        session.fix_save_subfolder("packed-two-rooms".into());
        session.keep_saves_in(Some(maker.path()));
        session
    };
    open("game").autosave();
    let saves = open("new").save_directory().unwrap().list();
    assert!(saves.len() == 1 && saves[0].path.starts_with(maker.path().join("saves/packed-two-rooms")));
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
    let load = r#"host->load_picture(host, (PilasterText)PILASTER_TEXT("dial.png")); Compass *compass = malloc"#;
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

    // A package, and the plugin that is installed from it, bring all their files.
    assert_eq!(run(&maker, "plugin pack shared --library shared/libneedle.so --out needle.zip").0, 0);
    assert_eq!(run(&maker, "plugin install needle.zip --config own/config.toml").0, 0);
    for plugin in ["needle.zip", "compass --config own/config.toml"] {
        let (archive, _) = pack(&maker, &format!("game --download linux.tar.gz --plugin {plugin}"), "out.zip");
        assert!(archive.contains_key("two-rooms/game_data/plugins/compass/private.png"), "{plugin}");
    }
}
