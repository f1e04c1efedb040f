//! Builds the release package that users download for one platform.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::archive::{self, ArchiveEntry};
use crate::macos_bundle::{self, Signer};
use crate::target::{BuildTarget, OperatingSystem};
use crate::workspace::{Workspace, entries, run};
use crate::{licences, links};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The files in every platform's package: the path in the package, and the project file that is copied there.
const EVERYWHERE: [(&str, &str); 7] = [
    ("README.md", "README.md"),
    ("CHANGELOG.md", "CHANGELOG.md"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("THIRD-PARTY-LICENSES.txt", licences::NOTICES_FILE),
    ("include/pilaster.h", "engine-api/include/pilaster.h"),
    // If this file were named config.toml, the game would use it, and would write saves beside the program.
    ("default-config.toml", "config.toml"),
];
const ON_LINUX: [(&str, &str); 2] =
    [("pilaster.desktop", "game/packaging/pilaster.desktop"), ("pilaster.png", "game/packaging/pilaster.png")];
const ON_MACOS: [(&str, &str); 1] = [("Pilaster.app/Contents/Resources/pilaster.icns", "game/packaging/pilaster.icns")];

/// Builds the package for `target` and prints its path.
pub fn make(workspace: &Workspace, target: &BuildTarget) -> Result<()> {
    licences::check(workspace, &target.triple)?;
    run(target.cargo("build").arg("--release"))?;
    let (name, bytes) =
        pack(workspace, &target.triple, target.system, &target.built("release"), &macos_bundle::codesign)?;
    let folder = workspace.target_directory.join("dist");
    std::fs::create_dir_all(&folder)?;
    let mut draft = tempfile::Builder::new().make_in(&folder, |path| std::fs::File::create_new(path))?;
    draft.write_all(&bytes)?;
    draft.persist(folder.join(&name))?;
    println!("{}", folder.join(name).display());
    Ok(())
}

/// Returns the archive's file name and its bytes.
fn pack(
    workspace: &Workspace,
    triple: &str,
    system: OperatingSystem,
    built: &Path,
    sign: Signer<'_>,
) -> Result<(String, Vec<u8>)> {
    let (name, beside_program, platform_files) = match system {
        OperatingSystem::Linux => ("linux", "", &ON_LINUX[..]),
        OperatingSystem::Windows => ("windows", "", &[][..]),
        OperatingSystem::MacOs => ("macos", "Pilaster.app/Contents/MacOS/", &ON_MACOS[..]),
    };
    let mut contents = Vec::new();
    let libraries = workspace.packages_in("plugins").map(|plugin| ("plugins/", system.library(&plugin.name)));
    for (folder, file) in libraries.chain([("", system.program().to_owned())]) {
        contents.push(ArchiveEntry {
            is_program: true,
            ..copy(format!("{beside_program}{folder}{file}"), &built.join(file))?
        });
    }
    for &(place, source) in EVERYWHERE.iter().chain(platform_files) {
        contents.push(copy(place.to_owned(), &workspace.root.join(source))?);
    }
    if system == OperatingSystem::MacOs {
        let properties = macos_bundle::info_plist("Pilaster", "game.pilaster", "pilaster");
        contents.push(ArchiveEntry::data("Pilaster.app/Contents/Info.plist", properties));
        macos_bundle::sign_bundle("Pilaster.app", &mut contents, sign)?;
    }
    copy_folder("docs", &workspace.root.join("docs"), &mut contents)?;
    let place_of = |source: &str| match EVERYWHERE.iter().find(|(_, known)| *known == source) {
        Some((place, _)) => Some((*place).to_owned()),
        None => source.starts_with("docs/").then(|| source.to_owned()),
    };
    for page in contents.iter_mut().filter(|entry| entry.path.ends_with(".md")) {
        page.bytes = links::rewrite(&page.path, str::from_utf8(&page.bytes)?, place_of).into();
    }
    let folder = format!("pilaster-{VERSION}-{name}-{}", triple.split('-').next().unwrap_or_default());
    Ok(match system {
        OperatingSystem::Linux => (format!("{folder}.tar.gz"), archive::tar_gz(&folder, &contents)?),
        OperatingSystem::Windows | OperatingSystem::MacOs => {
            (format!("{folder}.zip"), archive::zip(&folder, &contents)?)
        }
    })
}

fn copy(path: String, source: &Path) -> Result<ArchiveEntry> {
    let bytes = std::fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
    Ok(ArchiveEntry::data(path, bytes))
}

fn copy_folder(place: &str, source: &Path, contents: &mut Vec<ArchiveEntry>) -> Result<()> {
    for path in entries(source)? {
        let place = format!("{place}/{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() { copy_folder(&place, &path, contents)? } else { contents.push(copy(place, &path)?) }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    /// A fake signer. It seals a bundle with the list of its plugins and its Info.plist, so it fails on an incomplete
    /// bundle.
    fn pretend_to_sign(path: &Path) -> Result<()> {
        if path.is_dir() {
            let plugins = entries(&path.join("Contents/MacOS/plugins"))?;
            let properties = std::fs::read_to_string(path.join("Contents/Info.plist"))?;
            std::fs::create_dir(path.join("Contents/_CodeSignature"))?;
            std::fs::write(path.join("Contents/_CodeSignature/CodeResources"), format!("{plugins:?}{properties}"))?;
        }
        Ok(())
    }

    #[test]
    fn each_download_unpacks_to_one_folder_with_the_program_its_plugins_and_the_licences() {
        let (workspace, bundle) = (Workspace::find().unwrap(), "Pilaster.app/Contents/MacOS");
        let triple = BuildTarget::own(&workspace).unwrap().triple;
        for (system, program, plugin, own) in [
            (OperatingSystem::Linux, "pilaster".into(), "plugins/libpilaster_fog.so".into(), "pilaster.desktop"),
            (OperatingSystem::Windows, "pilaster.exe".into(), "plugins/pilaster_fog.dll".into(), "include/pilaster.h"),
            (
                OperatingSystem::MacOs,
                format!("{bundle}/pilaster"),
                format!("{bundle}/plugins/libpilaster_fog.dylib"),
                "Pilaster.app/Contents/Info.plist",
            ),
        ] {
            let [built, unpacked] = [(); 2].map(|()| tempfile::tempdir().unwrap());
            for plugin in workspace.packages_in("plugins") {
                std::fs::write(built.path().join(system.library(&plugin.name)), &plugin.name).unwrap();
            }
            std::fs::write(built.path().join(system.program()), "the program").unwrap();
            let (name, bytes) = pack(&workspace, &triple, system, built.path(), &pretend_to_sign).unwrap();
            match name.ends_with(".tar.gz") {
                true => tar::Archive::new(flate2::read::GzDecoder::new(bytes.as_slice())).unpack(&unpacked).unwrap(),
                false => zip::ZipArchive::new(Cursor::new(bytes)).unwrap().extract(&unpacked).unwrap(),
            }
            let [folder] = entries(unpacked.path()).unwrap().try_into().unwrap();
            let read = |path: &str| std::fs::read_to_string(folder.join(path)).unwrap();
            assert_eq!([read(&program), read(&plugin)], ["the program", "pilaster-fog"]);
            assert!(!read(own).contains("@VERSION@") && read("docs/plugins.md").starts_with("# "));
            assert!(read("default-config.toml").contains("[video]") && !folder.join("config.toml").exists());
            for page in
                ["README.md", "docs/config.md", "docs/plugins.md", "docs/making/README.md", "docs/making/wads.md"]
            {
                let text = read(page);
                let targets =
                    Vec::from_iter(text.split("](").skip(1).map(|link| link.split([')', '#']).next().unwrap()));
                let is_there = |target: &&str| folder.join(page).parent().unwrap().join(target).exists();
                assert!(
                    targets.len() > 3 && targets.iter().all(|target| target.contains("://") || is_there(target)),
                    "{page}"
                );
            }
            assert!(read("docs/plugins.md").contains("(../include/pilaster.h)"));
            if system == OperatingSystem::MacOs {
                let seal = read("Pilaster.app/Contents/_CodeSignature/CodeResources");
                assert!(seal.contains("libpilaster_fog.dylib") && seal.contains("CFBundleName"), "{seal}");
            }
            let licences = read("THIRD-PARTY-LICENSES.txt");
            let sound = ["\nrustysynth v", "\noplon v", "\nsymphonia v", "Mozilla Public License Version 2.0"];
            for expected in ["Sam Lantinga", "UBUNTU FONT LICENCE", "\nlibloading v"].into_iter().chain(sound) {
                assert!(licences.contains(expected), "{expected}");
            }
            assert!(!licences.contains("cbindgen") && !licences.contains("GNU GENERAL PUBLIC LICENSE"));
            #[cfg(unix)]
            assert_ne!(std::os::unix::fs::MetadataExt::mode(&folder.join(program).metadata().unwrap()) & 0o100, 0);
        }
    }
}
