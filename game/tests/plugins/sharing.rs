//! `pilaster plugin pack`, `install` and `remove`.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::fs;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::rig::stateless;
use crate::support::command_line::{assert_one_error, folder, run, shot};
use crate::support::libraries::{self, library_name, succeed};
use crate::support::pictures::plain;
use crate::support::pilaster;

const CONFIG: &str = "# My settings.\nvideo.frame_counter = false\n";
const CARGO_TOML: &str = "[package]\nname = 'pilaster-my-badge'\nversion = '1.2.3'\n[workspace]";
const PICTURE: &str = "art/mé too/badge.png";
const PACK: &str = "plugin pack badge --out badge.zip";
const INSTALL: &str = "plugin install badge.zip --config home/c.toml";
const REMOVE: &str = "plugin remove my-badge --config home/c.toml";
const INSTALLED: &str = "home/plugins/my-badge";

/// A zip's files, by their paths.
type Entries = BTreeMap<String, Vec<u8>>;

/// A plugin called `my-badge`, which covers the frame with its picture.
static BADGE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let source = format!(
        "struct Test(Picture); impl Plugin for Test {{
            fn new(setup: &mut Setup<'_>) -> Result<Self> {{ Ok(Self(setup.load_picture({PICTURE:?})?)) }}
            fn draw(&mut self, _: &World<'_>, canvas: &mut Canvas<'_>) {{
                canvas.draw_sprite(self.0.sprite().scale(4000.0).centred(), 0.0, 0.0);
            }}
        }}"
    );
    fs::read(libraries::rust(folder(&[]).path(), "my-badge", &source)).unwrap()
});

/// The files in the package of [`workshop`]'s crate.
static PACKED: LazyLock<Entries> = LazyLock::new(|| {
    let place = workshop();
    succeeds(&place, PACK);
    unzip(&place.path().join("badge.zip"))
});

/// A folder with a built crate in `badge`, and a user's config in `home`.
fn workshop() -> TempDir {
    folder(&[
        ("home/c.toml", CONFIG.into()),
        ("badge/Cargo.toml", CARGO_TOML.into()),
        ("badge/README.md", "Read me.".into()),
        (&format!("badge/{PICTURE}"), plain(255)),
        (&format!("badge/target/release/{}", badge_library()), BADGE.clone()),
    ])
}

/// A folder with a zip as `badge.zip`, and a user's config in `home`.
fn download(zip: Vec<u8>) -> TempDir {
    folder(&[("home/c.toml", CONFIG.into()), ("badge.zip", zip)])
}

fn badge_library() -> String {
    library_name("pilaster_my_badge")
}

fn packed_library() -> String {
    format!("libraries/{OS}-{ARCH}/{}", badge_library())
}

fn succeeds(place: &TempDir, arguments: &str) -> String {
    let (code, out, errors) = run(place, arguments);
    assert_eq!((code, errors.as_str()), (0, ""), "{arguments}");
    out
}

/// Asserts that the command fails with one error, and that no file or folder changes.
fn refuses(place: &TempDir, arguments: &str, expected: &str) {
    let before = tree(place.path());
    assert_one_error(place, arguments, expected);
    assert!(before == tree(place.path()), "{arguments} changed something as it said: {expected}");
}

/// Everything under a folder. A folder's content is `None`.
fn tree(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(tree(&path));
        }
        found.insert(path.clone(), fs::read(path).ok());
    }
    found
}

fn write(place: &TempDir, path: &str, content: impl AsRef<[u8]>) {
    let path = place.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn read(place: &TempDir, path: &str) -> String {
    fs::read_to_string(place.path().join(path)).unwrap()
}

fn unzip(path: &Path) -> Entries {
    let mut archive = ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    let mut entries = Entries::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).unwrap();
        let content = entries.entry(entry.name().to_owned()).or_default();
        entry.read_to_end(content).unwrap();
    }
    entries
}

/// Starts a zip without compression, so that a test can find and damage any text in it.
fn zip_writer(entries: &Entries) -> ZipWriter<Cursor<Vec<u8>>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in entries {
        writer.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        writer.write_all(content).unwrap();
    }
    writer
}

fn zip(entries: &Entries) -> Vec<u8> {
    zip_writer(entries).finish().unwrap().into_inner()
}

/// The good package, with one file added or replaced.
fn package_with(path: &str, content: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut entries = PACKED.clone();
    entries.insert(path.to_owned(), content.into());
    zip(&entries)
}

fn manifest() -> String {
    String::from_utf8(PACKED["plugin.toml"].clone()).unwrap()
}

/// Overwrites the first `count` copies of a text with another of the same length.
fn overwrite(mut bytes: Vec<u8>, old: &str, new: &str, count: usize) -> Vec<u8> {
    for _ in 0..count {
        let start = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
    }
    bytes
}

#[test]
fn an_installed_plugin_draws_its_picture_after_its_crate_is_deleted() {
    let place = workshop();
    let corner = |flags: &str| shot(&place, &format!("--config home/c.toml {flags}")).2[0];
    let with_badge = corner("--plugin badge");
    assert_ne!(corner(""), with_badge);
    succeeds(&place, PACK);
    fs::remove_dir_all(place.path().join("badge")).unwrap();

    let report = succeeds(&place, INSTALL);
    assert!(report.contains("Installed my-badge 1.2.3") && report.contains("trusted native code"), "{report}");
    assert_eq!(read(&place, "home/c.toml"), CONFIG);
    assert_ne!(corner(""), with_badge);
    assert_eq!(corner("--plugin my-badge"), with_badge);
    assert_eq!(run(&place, "plugin check my-badge --config home/c.toml").0, 0);

    succeeds(&place, &format!("{INSTALL} --enable"));
    assert_eq!(corner(""), with_badge);

    succeeds(&place, REMOVE);
    assert_ne!(corner(""), with_badge);
    assert_eq!(read(&place, "home/c.toml"), CONFIG);
    assert!(tree(&place.path().join("home/plugins")).is_empty());
}

#[test]
fn pack_leaves_out_sources_build_products_and_packages() {
    let place = workshop();
    for path in ["src/lib.rs", "sdk/LICENSE", "Cargo.lock", "build.rs", ".git/HEAD", "art/.DS_Store", "old.dll"] {
        write(&place, &format!("badge/{path}"), "x");
    }
    write(&place, "badge/LICENSE", "x");
    write(&place, "badge/levels.zip", zip(&Entries::from([("level".to_owned(), Vec::new())])));
    succeeds(&place, "plugin pack badge --out badge/earlier.zip");
    succeeds(&place, "plugin pack badge/Cargo.toml --out badge/out.package");
    let report = succeeds(&place, "plugin pack badge --out badge/out.package");

    let entries = unzip(&place.path().join("badge/out.package"));
    let library = packed_library();
    let expected = ["LICENSE", "README.md", PICTURE, "levels.zip", &library, "plugin.toml"];
    assert_eq!(Vec::from_iter(entries.keys()), expected);
    assert!(report.contains(PICTURE) && report.contains(&format!("{OS}-{ARCH}")), "{report}");
    let manifest: toml::Table = str::from_utf8(&entries["plugin.toml"]).unwrap().parse().unwrap();
    let expected = format!(
        "version = 1\nname = 'my-badge'\ndescription = 'A test'\nplugin_version = '1.2.3'\n\
         libraries.{OS}-{ARCH} = '{library}'"
    );
    assert_eq!(manifest, expected.parse().unwrap());
}

#[test]
fn pack_finds_the_build_of_a_workspace_and_in_cargo_target_dir() {
    let place = workshop();
    write(&place, "Cargo.toml", "[workspace]\npackage.version = '4.5.6'");
    write(&place, "badge/Cargo.toml", "[package]\nname = 'pilaster-my-badge'\nversion.workspace = true");
    fs::rename(place.path().join("badge/target"), place.path().join("target")).unwrap();
    assert!(succeeds(&place, PACK).contains("my-badge 4.5.6"));

    fs::rename(place.path().join("target"), place.path().join("elsewhere")).unwrap();
    refuses(&place, PACK, "run `cargo build --release --manifest-path badge");
    succeed(pilaster().current_dir(&place).env("CARGO_TARGET_DIR", "elsewhere").args(PACK.split(' ')));
}

#[test]
fn a_folder_with_no_crate_is_packed_under_the_name_that_its_library_gives() {
    let place = folder(&[("c/badge.c", "x".into()), ("c/built", BADGE.clone()), ("c/notes.txt", "x".into())]);
    refuses(&place, "plugin pack c --out c.zip", "give the library with `--library FILE`");
    refuses(&place, "plugin pack c --out c.zip --library c/notes.txt", "notes.txt: this is not a library");
    refuses(&place, "plugin pack c --out c.zip --library c/built --library c/built", "give only one");
    succeeds(&place, "plugin pack c --out c.zip --library c/built");
    let entries = unzip(&place.path().join("c.zip"));
    assert_eq!(Vec::from_iter(entries.keys()), [&packed_library(), "notes.txt", "plugin.toml"]);
}

#[test]
fn pack_replaces_only_its_own_unchanged_package() {
    let place = workshop();
    succeeds(&place, PACK);
    write(&place, "badge/README.md", "Changed.");
    succeeds(&place, PACK);
    assert_eq!(unzip(&place.path().join("badge.zip"))["README.md"], b"Changed.");
    for mine in [b"Mine.".to_vec(), zip(&PACKED)] {
        write(&place, "badge.zip", mine);
        refuses(&place, PACK, "this command did not make it");
        succeeds(&place, &format!("{PACK} --force"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_package_serves_several_platforms_and_only_this_one_is_installed() {
    const ELF_MACHINE_OFFSET: usize = 18;
    const RISC_V: u8 = 243;
    let mut foreign = BADGE.clone();
    foreign[ELF_MACHINE_OFFSET] = RISC_V;
    let place = workshop();
    write(&place, &format!("badge/target/any-name/release/{}", badge_library()), &foreign);
    assert!(succeeds(&place, PACK).contains("linux-riscv64"));
    succeeds(&place, INSTALL);
    let installed = tree(&place.path().join(INSTALLED));
    assert!(installed.values().flatten().any(|file| *file == *BADGE));
    assert!(installed.values().flatten().all(|file| *file != foreign));

    fs::remove_dir_all(place.path().join("badge/target/release")).unwrap();
    assert!(succeeds(&place, PACK).starts_with("Packed my-badge 1.2.3"));
    refuses(
        &place,
        INSTALL,
        &format!("badge.zip: this package is for linux-riscv64, and this computer is linux-{ARCH}"),
    );
    refuses(&download(package_with(&packed_library(), foreign)), INSTALL, "but it is for linux-riscv64");
}

#[test]
fn an_installed_plugin_takes_the_place_of_a_shipped_one_until_it_is_removed() {
    let place = download(zip(&PACKED));
    let config = "[plugins.my_badge]\n";
    write(&place, "home/c.toml", config);
    fs::create_dir(place.path().join("home/plugins")).unwrap();
    stateless(&place.path().join("home/plugins"), "my_badge", "", "");
    refuses(&place, REMOVE, "did not install this");
    succeeds(&place, INSTALL);
    assert!(succeeds(&place, "plugin list --config home/c.toml").contains(&badge_library()));
    succeeds(&place, "plugin remove My_Badge --config home/c.toml");
    assert_eq!(read(&place, "home/c.toml"), config);
    succeeds(&place, "config check home/c.toml");
}

#[test]
#[cfg(target_os = "linux")]
fn install_uses_the_usual_config_folder_and_starts_it_with_the_default_config() {
    let place = download(zip(&PACKED));
    let output = |arguments: &str| {
        let mut pilaster = pilaster();
        pilaster.current_dir(&place).env_remove("PILASTER_CONFIG").env("XDG_CONFIG_HOME", place.path());
        succeed(pilaster.args(arguments.split(' ')))
    };
    let default_config = include_str!("../../../config.toml");
    output("plugin install badge.zip");
    assert_eq!(read(&place, "pilaster/config.toml"), default_config);
    output("shot --out a.png --plugin my-badge");

    fs::remove_file(place.path().join("pilaster/config.toml")).unwrap();
    assert!(output("plugin list").contains("my-badge"));
    output("plugin install badge.zip --enable");
    let enabled = format!("{default_config}\n[plugins.my-badge]\nenabled = true\n");
    assert_eq!(read(&place, "pilaster/config.toml"), enabled);
}

#[test]
#[cfg(target_os = "linux")]
fn install_and_remove_never_run_the_plugins_code() {
    let place = download(Vec::new());
    let source = "#include <stdio.h>\nint pilaster_plugin(void) { return 0; }\n\
                  __attribute__((constructor)) static void on_load(void) { fclose(fopen(\"ran\", \"w\")); }\n";
    let library = libraries::c(place.path(), "eager", "engine-api/include", source);
    write(&place, "badge.zip", package_with(&packed_library(), fs::read(library).unwrap()));
    succeeds(&place, &format!("{INSTALL} --enable"));
    succeeds(&place, REMOVE);
    assert!(!place.path().join("ran").exists());

    succeeds(&place, INSTALL);
    succeeds(&place, "plugin list --config home/c.toml");
    assert!(place.path().join("ran").exists());
}

#[test]
fn a_config_that_is_wrong_or_read_only_stops_the_whole_command() {
    let place = download(zip(&PACKED));
    write(&place, "home/c.toml", "[video");
    refuses(&place, INSTALL, "c.toml:1:");

    write(&place, "home/c.toml", CONFIG);
    succeeds(&place, &format!("{INSTALL} --enable"));
    let config = place.path().join("home/c.toml");
    let mut permissions = config.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&config, permissions).unwrap();
    refuses(&place, REMOVE, "is read-only");
    write(&place, "badge.zip", package_with("plugin.toml", manifest().replace("my-badge", "other")));
    refuses(&place, &format!("{INSTALL} --enable"), "is read-only");
}

#[test]
fn upgrade_and_remove_keep_what_the_user_added_or_changed() {
    let place = download(package_with("old/unused.txt", "Old."));
    succeeds(&place, INSTALL);
    let notes = format!("{INSTALLED}/art/notes.txt");
    let readme = format!("{INSTALLED}/README.md");
    let empty_folder = place.path().join(INSTALLED).join("empty");
    write(&place, &notes, "Mine.");
    fs::create_dir(&empty_folder).unwrap();
    write(&place, "badge.zip", package_with("README.md", "New."));
    let report = succeeds(&place, INSTALL);
    assert!(report.starts_with("Upgraded") && report.contains("notes.txt"), "{report}");
    assert_eq!(read(&place, &readme), "New.");
    assert!(!place.path().join(INSTALLED).join("old").exists());

    write(&place, "badge.zip", package_with("art/NOTES.txt", "Theirs."));
    refuses(&place, INSTALL, "notes.txt");
    write(&place, &readme, "Edited.");
    write(&place, "badge.zip", zip(&PACKED));
    refuses(&place, INSTALL, "README.md");

    let report = succeeds(&place, REMOVE);
    assert!(report.contains("notes.txt") && report.contains("README.md"), "{report}");
    assert_eq!([read(&place, &notes), read(&place, &readme)], ["Mine.", "Edited."]);
    assert!(empty_folder.is_dir());
    assert_eq!(tree(&place.path().join(INSTALLED)).into_values().flatten().count(), 2);
}

#[test]
fn a_folder_that_install_did_not_make_is_left_alone() {
    let place = download(zip(&PACKED));
    write(&place, &format!("{INSTALLED}/plugin.toml"), manifest());
    refuses(&place, INSTALL, "is not a folder that `pilaster plugin install` manages");
    refuses(&place, REMOVE, "is not a folder that `pilaster plugin install` manages");
}

#[test]
fn the_current_folder_is_not_removed() {
    let place = download(zip(&PACKED));
    succeeds(&place, INSTALL);
    let before = tree(place.path());
    let arguments = ["plugin", "remove", "my-badge", "--config", "../../c.toml"];
    let output = pilaster().current_dir(place.path().join(INSTALLED)).args(arguments).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("run this command from another folder"));
    assert!(before == tree(place.path()));
}

#[test]
fn remove_keeps_settings_and_comments_and_leaves_a_config_with_no_errors() {
    let by_path = format!("[plugins.twin]\nlibrary = 'plugins/my-badge/{}'\n", badge_library());
    for config in [
        "[plugins.my-badge]\norder = 3\n",
        "# Nice.\n[plugins.my-badge]\n",
        "[bindings]\nmy-badge.spin = 'Q'\n[plugins.my-badge]\n",
        &by_path,
    ] {
        let place = download(zip(&PACKED));
        write(&place, "home/c.toml", config);
        succeeds(&place, INSTALL);
        succeeds(&place, REMOVE);
        assert_eq!(read(&place, "home/c.toml"), format!("{config}enabled = false\n"));
        succeeds(&place, "config check home/c.toml");
    }
}

#[test]
fn remove_refuses_paths_and_suggests_a_similar_name() {
    let place = download(zip(&PACKED));
    succeeds(&place, INSTALL);
    for name in ["..", ".", "../plugins/my-badge", "my-badge/art"] {
        refuses(&place, &REMOVE.replace("my-badge", name), "is not a plugin's name");
    }
    refuses(&place, &REMOVE.replace("badge", "bagde"), "(did you mean \"my-badge\"?)");
}

#[test]
fn a_package_that_was_unzipped_and_zipped_again_installs() {
    for separator in ["/", "\\"] {
        let mut entries = PACKED.clone();
        entries.insert("plugin.toml".into(), format!("\u{feff}{}", manifest().replace('\n', "\r\n")).into());
        entries.insert(".DS_Store".into(), "x".into());
        entries.insert("art/".into(), Vec::new());
        let mut wrapped = Entries::from([("__MACOSX/badge 2/._plugin.toml".to_owned(), "x".into())]);
        for (path, content) in entries {
            // macOS writes an accent as a character of its own.
            wrapped.insert(format!("./badge 2/{path}").replace('é', "e\u{301}").replace('/', separator), content);
        }
        let place = download(zip(&wrapped));
        succeeds(&place, INSTALL);
        shot(&place, "--config home/c.toml --plugin my-badge");
        assert!(!place.path().join(INSTALLED).join(".DS_Store").exists());
    }
}

#[test]
fn a_package_with_an_unsafe_or_unportable_path_is_refused() {
    let long_name = "x".repeat(241);
    for (path, expected) in [
        ("../escaped", "the path \"../escaped\" leaves the plugin's folder"),
        ("art/../../escaped", "leaves the plugin's folder"),
        ("..\\escaped", "leaves the plugin's folder"),
        ("__MACOSX/../../escaped", "leaves the plugin's folder"),
        ("C:escaped", "leaves the plugin's folder"),
        ("art/.. /escaped", "is not valid on Windows"),
        ("file:stream", "is not valid on Windows"),
        ("bell\u{7}", "is not valid on Windows"),
        ("art/NUL.png", "a name that Windows reserves"),
        ("com1/file", "a name that Windows reserves"),
        ("readme.MD", "differ only in letter case"),
        ("ART/other.png", "differ only in letter case"),
        ("./README.md", "is used twice"),
        ("README.md/inner", "is used twice"),
        (&badge_library(), "the name that the library needs"),
        (&long_name, "the limit of 240 bytes"),
    ] {
        refuses(&download(package_with(path, "x")), INSTALL, expected);
    }

    let place = download(Vec::new());
    write(&place, "badge.zip", package_with(&place.path().join("escaped").to_string_lossy(), "x"));
    refuses(&place, INSTALL, "leaves the plugin's folder");

    let twice = overwrite(package_with("README.xx", "x"), "README.xx", "README.md", 2);
    refuses(&download(twice), INSTALL, "\"README.md\" is used twice");

    let mut writer = zip_writer(&PACKED);
    writer.add_symlink("link", "..", SimpleFileOptions::default()).unwrap();
    refuses(&download(writer.finish().unwrap().into_inner()), INSTALL, "\"link\" is a symbolic link");
}

#[test]
fn a_damaged_package_or_a_bad_manifest_is_refused() {
    let good = zip(&PACKED);
    let edited = |old: &str, new: &str| package_with("plugin.toml", manifest().replace(old, new));
    for (package, expected) in [
        (Vec::new(), "badge.zip: this is not a zip"),
        (good[..good.len() / 2].to_vec(), "damaged or incomplete"),
        (overwrite(good.clone(), "Read me.", "Reed me.", 1), "\"README.md\" is damaged"),
        (overwrite(good.clone(), "README.md", "REEDME.md", 1), "list of files is damaged"),
        (overwrite(good.clone(), "plugin.toml", "plugin.text", 2), "has no plugin.toml"),
        (edited("name =", "name"), "badge.zip: plugin.toml:2:"),
        (edited("version = 1\n", "version = 2\nnew = 1\n"), "update Pilaster"),
        (edited("my-badge", "../up"), "`name` cannot be \"../up\""),
        (edited("my-badge", "aux"), "Windows reserves"),
        (edited("libraries/", "../"), "the package has no such file"),
        (package_with("plugin.toml", "name = 'bare'"), "lists no library"),
        (package_with(&packed_library(), "Text, and not a library."), "this is not a library"),
        (package_with(&packed_library(), &BADGE[..BADGE.len() / 2]), "half written or damaged"),
    ] {
        refuses(&download(package), INSTALL, expected);
    }
}

#[test]
fn a_package_past_a_limit_is_refused_whatever_sizes_it_declares() {
    const MEBIBYTE: usize = 1 << 20;
    let many = Entries::from_iter((0..10_001).map(|number| (number.to_string(), Vec::new())));
    refuses(&download(zip(&many)), INSTALL, "the limit of 10000 entries");

    let mut writer = zip_writer(&Entries::new());
    writer.start_file("zeros", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    for _ in 0..257 {
        writer.write_all(&vec![0; MEBIBYTE]).unwrap();
    }
    let mut package = writer.finish().unwrap().into_inner();
    // The size is in the entry's header and in the directory, which are the first and the last bytes of the zip.
    let true_size = (257 * MEBIBYTE as u32).to_le_bytes();
    let is_size = |window: &[u8]| window == true_size;
    for start in [package.windows(4).position(is_size), package.windows(4).rposition(is_size)] {
        package[start.unwrap()..][..4].copy_from_slice(&1u32.to_le_bytes());
    }
    refuses(&download(package), INSTALL, "the limit of 256 MiB");
}

#[test]
fn random_damage_is_refused_and_changes_nothing_or_else_is_harmless() {
    /// The first and last bytes of the package hold its headers, its directory and its small files.
    const STRUCTURE_BYTES: usize = 600;
    let place = workshop();
    succeeds(&place, PACK);
    succeeds(&place, INSTALL);
    let good = fs::read(place.path().join("badge.zip")).unwrap();
    let installed = tree(&place.path().join("home"));
    let mut random = fastrand::Rng::with_seed(1);
    let mut refusals = 0;
    for case in 0..200 {
        let mut damaged = good.clone();
        let position = match random.u8(..4) {
            0 => random.usize(..good.len()),
            1 => random.usize(..STRUCTURE_BYTES),
            _ => random.usize(good.len() - STRUCTURE_BYTES..good.len()),
        };
        match random.u8(..8) {
            0 => damaged.truncate(position),
            1 => damaged.insert(position, random.u8(..)),
            _ => damaged[position] ^= random.u8(1..),
        }
        write(&place, "badge.zip", damaged);
        let (code, _, errors) = run(&place, INSTALL);
        assert!(code == 0 || (code == 1 && errors.starts_with("error: badge.zip: ")), "case {case}: {errors}");
        assert!(tree(&place.path().join("home")) == installed, "case {case} changed the installed files");
        refusals += code;
    }
    assert!(refusals > 100, "{refusals}");
}
