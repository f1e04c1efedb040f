//! Music that is streamed to the mixer.

use std::f64::consts::TAU;
use std::sync::mpsc::channel;

use pilaster_audio::{Mixer, MusicStream};

/// Plays a quiet tone at a sample rate, and returns the second second of the left channel.
fn play_tone(rate: u32, hertz: f64) -> Vec<f64> {
    let mut samples =
        (0_u32..).map(move |index| (0.05 * (TAU * hertz * f64::from(index) / f64::from(rate)).sin()) as f32);
    let source = move |more: &mut Vec<[f32; 2]>| more.extend(samples.by_ref().take(777).map(|sample| [sample; 2]));
    let mut mixer = Mixer::default();
    mixer.set_music(Some(MusicStream::start(rate, source).unwrap()));
    let mut mixed = vec![0; 4 * 44_100];
    mixer.fill(&mut mixed);
    mixed[2 * 44_100..].iter().step_by(2).map(|&sample| f64::from(sample)).collect()
}

fn power(samples: &[f64]) -> f64 {
    samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64
}

fn power_at(samples: &[f64], hertz: f64) -> f64 {
    let part = |wave: fn(f64) -> f64| {
        let products =
            (0..).zip(samples).map(|(index, sample)| sample * wave(TAU * hertz * f64::from(index) / 44_100.0));
        products.sum::<f64>() / samples.len() as f64
    };
    2.0 * (part(f64::sin).powi(2) + part(f64::cos).powi(2))
}

#[test]
fn music_keeps_its_pitch_and_level_and_gains_no_other_tones_at_any_sample_rate() {
    let reference = power(&play_tone(44_100, 1000.0));
    for rate in [8000, 11_025, 22_050, 32_000, 48_000, 96_000, 192_000] {
        let hertz = (f64::from(rate.min(44_100)) * 0.3).round();
        let heard = play_tone(rate, hertz);
        assert!((power(&heard) / reference - 1.0).abs() < 0.02, "{rate}");
        assert!(power_at(&heard, hertz) / power(&heard) > 0.999_99, "{rate}");
    }
    // A tone that is too high for the output must vanish, and not fold down to a tone that can be heard.
    assert!(power(&play_tone(96_000, 30_000.0)) < reference / 100_000.0);
}

#[test]
fn a_device_gets_silence_while_the_decoder_is_late_and_the_thread_ends_with_the_music() {
    let (release, gate) = channel::<()>();
    let (alive, has_ended) = channel::<()>();
    let source = move |more: &mut Vec<[f32; 2]>| {
        let _held = &alive;
        gate.recv().ok();
        more.push([0.5; 2]);
    };
    let mut mixer = Mixer::default();
    mixer.waits_for_music = false;
    mixer.set_music(Some(MusicStream::start(44_100, source).unwrap()));
    let mut mixed = [1; 2048];
    mixer.fill(&mut mixed);
    assert_eq!(mixed, [0; 2048]);

    drop(release);
    mixer.waits_for_music = true;
    mixer.fill(&mut mixed);
    assert!(mixed[2047] > 5000);
    mixer.set_music(None);
    assert!(has_ended.recv().is_err());
}
