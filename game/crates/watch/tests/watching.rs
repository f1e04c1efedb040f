//! Files are saved as real programs save them, and the system's own events must arrive.

use std::fs;
use std::time::Duration;

use pilaster_watch::FileWatch;

const FRAME: Duration = Duration::from_millis(100);

/// Too little of the game's time passes here for a periodic look, so only an event from the system can end the wait.
fn wait_for_change(watch: &mut FileWatch) {
    for attempt in 0..14 {
        std::thread::sleep(Duration::from_millis(1 << attempt));
        if watch.has_changed(FRAME) {
            return;
        }
    }
    panic!("the change was never reported");
}

fn assert_stays_quiet(watch: &mut FileWatch) {
    for _ in 0..4 {
        std::thread::sleep(Duration::from_millis(10));
        assert!(!watch.has_changed(FRAME));
    }
}

#[test]
fn a_change_that_the_system_does_not_announce_is_found_within_three_seconds() {
    let [here, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (path, hard_link) = (here.path().join("config.toml"), elsewhere.path().join("other.toml"));
    fs::write(&path, "1").unwrap();
    fs::hard_link(&path, &hard_link).unwrap();
    let mut watch = FileWatch::of_file(&path);
    fs::write(&hard_link, "22").unwrap();
    assert_eq!((0..30).filter(|_| watch.has_changed(FRAME)).count(), 1);
}

#[test]
fn a_file_that_is_written_or_replaced_is_reported_once_and_its_neighbours_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let [path, draft] = ["é a.toml", "draft"].map(|name| folder.path().join(name));
    fs::write(&path, "1").unwrap();
    let mut watch = FileWatch::of_file(&path);
    fs::write(&path, "22").unwrap();
    wait_for_change(&mut watch);

    fs::write(&draft, "333").unwrap();
    assert_stays_quiet(&mut watch);
    fs::rename(&draft, &path).unwrap();
    wait_for_change(&mut watch);
    assert_stays_quiet(&mut watch);
}

#[test]
fn a_file_is_still_watched_after_its_folders_are_removed_and_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("target/release/plugin");
    let mut watch = FileWatch::of_file(&library);
    for (build, looks_in_between) in [true, false, true, false].into_iter().enumerate() {
        fs::create_dir_all(library.parent().unwrap()).unwrap();
        fs::write(&library, "x".repeat(2 * build + 1)).unwrap();
        wait_for_change(&mut watch);
        fs::write(&library, "x".repeat(2 * build + 2)).unwrap();
        wait_for_change(&mut watch);

        fs::remove_dir_all(folder.path().join("target")).unwrap();
        if looks_in_between {
            assert_stays_quiet(&mut watch);
        }
    }
}

#[test]
fn one_watch_goes_on_when_another_in_its_folder_ends() {
    let folder = tempfile::tempdir().unwrap();
    let [mut kept, dropped] = ["kept", "dropped"].map(|name| FileWatch::of_file(&folder.path().join(name)));
    drop(dropped);
    fs::write(folder.path().join("kept"), "1").unwrap();
    wait_for_change(&mut kept);
}

#[cfg(unix)]
#[test]
fn a_link_is_watched_where_its_target_is() {
    let [here, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (link, target) = (here.path().join("config.toml"), elsewhere.path().join("real.toml"));
    fs::write(&target, "1").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let mut watch = FileWatch::of_file(&link);
    fs::write(&target, "22").unwrap();
    wait_for_change(&mut watch);
}
