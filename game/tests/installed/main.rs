//! Tests that need Freedoom, a virtual display or the corpus. Without them they are ignored, never passed.

mod controls;
mod corpus;
mod corpus_pictures;
mod demos;
mod desktop;
mod editing;
mod faults;
mod freedoom;
mod freedoom_play;
mod peer;
mod referee;
mod round_trip;
mod sound;
#[path = "../support/mod.rs"]
pub mod support;
mod window;
mod wine;

use std::path::PathBuf;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use support::iwad;

fn trial<Need: Send + 'static>(name: &str, need: Option<Need>, test: impl FnOnce(Need) + Send + 'static) -> Trial {
    let ignored = need.is_none();
    Trial::test(name, || need.map(test).ok_or_else(|| "what it needs is not installed".into()))
        .with_ignored_flag(ignored)
}

fn main() -> ExitCode {
    if std::env::var_os(faults::DOOMED).is_some() {
        return faults::play_until_the_fault();
    }
    let (first, second) = (iwad("freedoom1.wad"), iwad("freedoom2.wad"));
    let corpus = std::env::var_os("PILASTER_CORPUS").map(PathBuf::from);
    let display = (cfg!(target_os = "linux")
        && ["Xvfb", "xdotool", "setxkbmap"].iter().all(|program| which::which(program).is_ok()))
    .then_some(());
    // SDL draws its message box in one of X's own fonts.
    let fonts = ["/usr/share/fonts/X11/misc", "/usr/share/X11/fonts/misc", "/usr/share/fonts/misc"];
    let fonts = fonts.into_iter().find(|folder| PathBuf::from(folder).join("fonts.dir").exists());
    let port = ["dsda-doom", "/usr/games/dsda-doom"].into_iter().find_map(|program| which::which(program).ok());
    let mut trials = vec![
        trial("all_36_maps_of_freedoom_1_draw_alike_every_way", first.clone(), |path| freedoom::draw_all(&path, 36)),
        trial("all_32_maps_of_freedoom_2_draw_alike_every_way", second.clone(), |path| freedoom::draw_all(&path, 32)),
        trial("freedoom_1_keeps_its_compiled_trees", first.clone(), |path| corpus::compiles(&path)),
        trial("freedoom_2_keeps_its_compiled_trees", second.clone(), |path| corpus::compiles(&path)),
        trial("lines_and_exits_work_as_in_dsda_doom", port.clone().zip(second.clone()), |(port, iwad)| {
            referee::doom_cases_end_alike(&port, &iwad)
        }),
        trial(
            "boom_and_mbf21_mechanisms_keep_time_with_dsda_doom",
            port.clone().zip(second.clone()),
            |(port, iwad)| referee::boom_cases_run_alike(&port, &iwad),
        ),
        trial("each_family_of_code_pointers_acts_as_in_dsda_doom", port.clone().zip(second.clone()), |(port, iwad)| {
            referee::patch_cases_end_alike(&port, &iwad)
        }),
        trial("dsda_doom_plays_a_demo_alike_on_our_nodes", port.zip(second.clone()), |(port, iwad)| {
            peer::plays_compiled_maps(&port, &iwad)
        }),
        trial("random_running_crosses_no_wall_in_freedoom_1", first.clone(), |path| freedoom::run_about(&path)),
        trial("random_running_crosses_no_wall_in_freedoom_2", second.clone(), |path| freedoom::run_about(&path)),
        trial("freedoom_1_has_no_unknown_number_that_doom_knows", first.clone(), |path| {
            freedoom_play::knows_every_number(&path)
        }),
        trial("freedoom_2_has_no_unknown_number_that_doom_knows", second.clone(), |path| {
            freedoom_play::knows_every_number(&path)
        }),
        trial("freedoom_2_has_every_picture_and_sound_that_the_rules_name", second.clone(), |path| {
            freedoom_play::has_all_that_the_rules_name(&path)
        }),
        trial("freedoom_1_has_four_episodes_in_order", first.clone(), |path| {
            let orders = [
                "E1M1 E1M2 E1M3 *E1M9 E1M4 E1M5 E1M6 E1M7 E1M8",
                "E2M1 E2M2 E2M3 E2M4 E2M5 *E2M9 E2M6 E2M7 E2M8",
                "E3M1 E3M2 E3M3 E3M4 E3M5 E3M6 *E3M9 E3M7 E3M8",
                "E4M1 E4M2 *E4M9 E4M3 E4M4 E4M5 E4M6 E4M7 E4M8",
            ];
            freedoom_play::leads_from_first_to_last(&path, &orders)
        }),
        trial("freedoom_2_has_its_maps_in_order", second.clone(), |path| {
            let run =
                |maps: std::ops::RangeInclusive<u32>| Vec::from_iter(maps.map(|map| format!("MAP{map:02}"))).join(" ");
            freedoom_play::leads_from_first_to_last(
                &path,
                &[&run(1..=30), &format!("MAP15 *MAP31 *MAP32 {}", run(16..=30))],
            )
        }),
        trial("freedoom_1_survives_random_play", first.clone(), |path| freedoom_play::survives_random_play(&[&path])),
        trial("freedoom_2_survives_random_play", second.clone(), |path| freedoom_play::survives_random_play(&[&path])),
        trial(
            "every_action_in_the_corpus_map_of_them_does_something",
            second.clone().zip(corpus.clone()),
            |(iwad, corpus)| freedoom_play::does_every_action(&iwad, &corpus),
        ),
        trial("real_keys_and_mouse_move_the_view", display, |()| window::keys_and_mouse()),
        trial("map12_can_be_walked_in_a_window", display.and(second.clone()), |path| window::walk_map12(&path)),
        trial("a_plugin_takes_real_keys_and_is_reloaded_in_a_window", display, |()| window::plugin()),
        trial("i_walks_and_w_does_not_until_the_file_is_saved_again", display, |()| controls::rebinding_by_file()),
        trial("a_binding_made_with_the_mouse_works_and_outlives_a_kill", display, |()| controls::rebinding_by_menu()),
        trial("a_broken_config_is_shown_and_left_alone", display, |()| controls::broken_config_at_the_start()),
        trial("keys_follow_their_place_and_prompts_their_letter", display, |()| controls::french_keyboard()),
        trial("nothing_sticks_or_dies_when_focus_is_lost", display, |()| controls::lost_focus()),
        trial("a_dense_screen_gets_every_pixel", display, |()| controls::dense_screen()),
        trial("a_paused_or_minimised_game_idles", display, |()| controls::idling()),
        trial("every_way_of_quitting_leaves_a_demo_that_replays", display, |()| demos::every_way_of_quitting()),
        trial("a_demo_knows_its_wads_by_their_contents", display.and(first.zip(second.clone())), |(first, second)| {
            demos::on_a_wad(&first, &second)
        }),
        trial("a_shot_on_the_left_is_louder_in_the_left_channel", display, |()| sound::left_and_right()),
        trial("with_no_sound_device_the_game_says_so_once_and_plays_on", display, |()| sound::no_device()),
        trial("a_sound_device_that_vanishes_gets_a_message", display, |()| faults::lost_sound_device()),
        trial("a_read_only_config_folder_gets_a_message", display, |()| faults::read_only_config_folder()),
        trial("a_panic_leaves_a_report_and_gives_back_the_mouse_and_screen", display.and(fonts), |_| faults::panic()),
        trial("a_usage_error_after_a_click_is_shown_in_a_box", display.and(fonts), |_| {
            faults::wrong_usage_after_a_click()
        }),
        trial("closing_the_window_saves_the_game", display, |()| faults::closing_the_window_in_the_middle_of_a_game()),
        trial("editor_takes_a_typed_number_whole", display, |()| editing::typing_a_number()),
        trial("editor_has_shortcuts_in_russian_and_a_playtest_can_be_closed", display, |()| {
            editing::russian_keyboard_and_closing_a_playtest()
        }),
        trial("editing_a_later_map_ends_a_recording", display, |()| demos::across_an_edit()),
        trial("editor_draws_saves_and_plays_two_rooms_and_a_door", display, |()| editing::two_rooms_and_a_door()),
        trial("editor_recovers_after_a_kill_and_asks_before_anything_is_lost", display, |()| editing::recovery()),
        trial("editor_makes_opens_and_moves_between_a_games_maps", display, |()| {
            editing::moving_between_a_games_maps()
        }),
        trial("editor_imports_and_exports_and_asks_before_replacing_a_wad", display.and(second.clone()), |path| {
            editing::importing_and_exporting(&path)
        }),
        trial("editor_keeps_an_imports_wads_from_a_games_own_maps", display.and(second.clone()), |path| {
            editing::a_new_map_after_an_import(&path)
        }),
        trial("editor_turns_a_wads_map_into_toml_that_draws_alike", second.clone(), |path| {
            editing::a_wads_maps_draw_alike_as_toml(&path)
        }),
        trial("a_resized_window_is_filled_or_keeps_4_by_3", display, |()| window::resizing()),
        trial("corpus_pictures_decode_to_their_expected_pixels", corpus.clone(), |path| {
            corpus_pictures::decode_to_their_expected_pixels(&path)
        }),
        trial("corpus_maps_keep_every_record_through_toml", corpus.clone().zip(second.clone()), |(path, iwad)| {
            round_trip::of_corpus(&path, &iwad)
        }),
        trial("every_corpus_patch_loads_with_no_warning", corpus.clone().zip(second.clone()), |(path, iwad)| {
            corpus::patches(&path, &iwad)
        }),
        trial(
            "every_corpus_map_draws_on_both_renderers_and_keeps_its_compiled_tree",
            corpus.zip(second),
            |(path, iwad)| corpus::maps(&path, &iwad),
        ),
    ];
    // This is a single test, since a Wine prefix has one display at a time.
    trials.extend(std::env::var_os("PILASTER_WINDOWS_PROGRAM").map(|program| {
        trial("it_plays_and_reloads_a_plugin_under_wine", Some(PathBuf::from(program)), |program| {
            wine::plays(&program);
            wine::reloads(&program);
        })
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
