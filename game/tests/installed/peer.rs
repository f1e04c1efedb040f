//! Runs the BSP nodes that we compile in another Doom port.

use std::path::Path;
use std::process::Command;

use crate::support::nodes::lumps;
use crate::support::pilaster;

/// Plays Freedoom's first demo, which stays in sync only while the port finds the same sectors and lines of sight.
pub fn plays_compiled_maps(port: &Path, iwad: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let (bytes, compiled) = (std::fs::read(iwad).unwrap(), folder.path().join(iwad.file_name().unwrap()));
    std::fs::write(
        folder.path().join("first.lmp"),
        lumps(&bytes).into_iter().find(|(name, _)| name == "DEMO1").unwrap().1,
    )
    .unwrap();
    // The demo depends on the order of lines in the old blockmap, and on the old reject table.
    assert!(
        pilaster()
            .args(["compile", "--keep-tables"])
            .arg(iwad)
            .arg("--out")
            .arg(&compiled)
            .output()
            .unwrap()
            .status
            .success()
    );
    let [own, ours] = [(iwad, "own"), (&compiled, "ours")].map(|(wad, name)| {
        let flags = "-timedemo first.lmp -nosound -nodraw -no_message_box -export_ghost".split(' ');
        let mut command = Command::new(port);
        command.current_dir(&folder).env("HOME", folder.path()).env("SDL_VIDEODRIVER", "dummy");
        command.arg("-iwad").arg(wad).args(flags).arg(name).output().unwrap();
        // The player's place at every tick.
        std::fs::read(folder.path().join(name).with_extension("gst")).unwrap()
    });
    assert!(own.len() > 10_000 && own == ours);
}
