use formats::{File, Music, decode_music, decode_sound};

fn score(bytes: &[u8]) -> world::MidiSong {
    let Ok(Music::Score(score)) = decode_music(&File::new("a", bytes.into())) else { panic!("it is no score") };
    score
}

fn timed_bytes(song: &world::MidiSong) -> Vec<(f64, [u8; 3])> {
    song.messages.iter().map(|message| (message.seconds, message.bytes)).collect()
}

#[test]
fn mus_has_140_pulses_a_second_and_its_drums_on_the_last_channel() {
    let head = b"MUS\x1a\0\0\x10\0\0\0\0\0\0\0\0\0";
    let events =
        [0x41, 0, 30, 0x41, 3, 90, 0x91, 0x80 | 60, 100, 70, 0x11, 62, 0x21, 192, 0x9f, 35, 0x81, 12, 0x01, 60, 0x60];
    let score = score(&[&head[..], &events].concat());
    let first = [(0.0, [0xc1, 30, 0]), (0.0, [0xb1, 7, 90]), (0.0, [0x91, 60, 100]), (0.5, [0x91, 62, 100])];
    assert_eq!(
        timed_bytes(&score),
        [&first[..], &[(0.5, [0xe1, 0, 96]), (0.5, [0x99, 35, 127]), (1.5, [0x81, 60, 0])]].concat()
    );
    assert_eq!(score.seconds, 1.5);
}

#[test]
fn a_midi_files_tempo_holds_for_all_its_tracks() {
    let track =
        |events: &[u8]| [b"MTrk", &(events.len() as u32 + 4).to_be_bytes()[..], events, &[0, 0xff, 0x2f, 0]].concat();
    let tempo = track(&[96, 0xff, 0x51, 3, 0x0f, 0x42, 0x40]);
    let notes = track(&[96, 0x90, 60, 100, 96, 60, 0]);
    let score = score(&[&b"MThd\0\0\0\x06\0\x01\0\x02\0\x60"[..], &tempo, &notes].concat());
    assert_eq!(timed_bytes(&score), [(0.5, [0x90, 60, 100]), (1.5, [0x90, 60, 0])]);
}

#[test]
fn a_sound_lump_loses_its_padding_and_a_short_one_is_named() {
    let lump = [&[3, 0, 0x11, 0x2b, 34, 0, 0, 0][..], &[128; 16], &[192, 64], &[128; 16]].concat();
    let sound = decode_sound(&File::new("a", lump.clone())).unwrap();
    assert_eq!((sound.rate, sound.samples), (11025, vec![[16384; 2], [-16384; 2]]));
    let error = decode_sound(&File::new("x.wad, lump DSX", lump[..30].into())).unwrap_err().to_string();
    assert!(error.contains("lump DSX") && error.contains("cut short"), "{error}");
}
