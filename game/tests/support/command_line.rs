//! Running the program in a folder of its own.

use tempfile::TempDir;

use super::{pilaster, read_png};

pub fn folder(files: &[(&str, Vec<u8>)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("é and spaces ").tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Runs the program in `folder`. Returns the exit code, stdout and stderr.
pub fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = pilaster().current_dir(folder).args(arguments.split_whitespace()).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn shot(folder: &TempDir, arguments: &str) -> (usize, usize, Vec<[u8; 4]>) {
    assert_eq!(run(folder, &format!("shot --out shot.png {arguments}")), (0, String::new(), String::new()));
    read_png(&folder.path().join("shot.png"))
}

pub fn assert_one_error(folder: &TempDir, arguments: &str, expected: &str) {
    let (code, out, errors) = run(folder, arguments);
    assert_eq!((code, out.as_str(), errors.lines().count()), (1, "", 1), "{arguments}: {errors}");
    assert!(errors.starts_with("error: ") && errors.contains(expected), "{arguments}: {errors}");
}
