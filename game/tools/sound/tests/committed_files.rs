//! Decodes the sounds and music in `assets/`, and measures them.

use std::fs::File;
use std::path::{Path, PathBuf};

use ebur128::{EbuR128, Mode};
use formats::LoopedRecording;
use vorbis_rs::VorbisDecoder;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../assets");

struct Recording {
    name: String,
    rate: usize,
    channels: Vec<Vec<f32>>,
}

impl Recording {
    fn from_ogg(path: &Path) -> Self {
        let mut decoder = VorbisDecoder::<File>::new(File::open(path).unwrap()).unwrap();
        let mut channels = vec![Vec::new(); usize::from(decoder.channels().get())];
        while let Some(block) = decoder.decode_audio_block().unwrap() {
            for (channel, samples) in channels.iter_mut().zip(block.samples()) {
                channel.extend_from_slice(samples);
            }
        }
        Self { name: path.display().to_string(), rate: decoder.sampling_frequency().get() as usize, channels }
    }

    fn from_wav(path: &Path) -> Self {
        let mut reader = hound::WavReader::open(path).unwrap();
        let samples = reader.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect();
        Self { name: path.display().to_string(), rate: reader.spec().sample_rate as usize, channels: vec![samples] }
    }

    fn seconds(&self) -> f64 {
        self.channels[0].len() as f64 / self.rate as f64
    }

    fn meter(&self) -> EbuR128 {
        let mode = Mode::I | Mode::LRA | Mode::TRUE_PEAK;
        let mut meter = EbuR128::new(self.channels.len() as u32, self.rate as u32, mode).unwrap();
        meter.add_frames_planar_f32(&Vec::from_iter(self.channels.iter().map(Vec::as_slice))).unwrap();
        meter
    }

    /// The game's decoder must give the same samples as libvorbis, and go back to the first straight after the last.
    fn assert_game_loops_exactly(&self, path: &Path) {
        let file = formats::File::new(&self.name, std::fs::read(path).unwrap());
        let mut looped = LoopedRecording::open(&file).unwrap();
        let left = &self.channels[0];
        let mut pairs = Vec::new();
        while pairs.len() < left.len() + self.rate {
            looped.read(&mut pairs);
        }
        for (index, (pair, expected)) in pairs.iter().zip(left.iter().cycle()).enumerate() {
            assert!((pair[0] - expected).abs() < 1e-4, "{} differs at sample {index}", self.name);
        }
    }

    /// A click is a sharp bend in the wave, so the seam must bend no more sharply than the wave near it does.
    fn assert_clean_seam(&self) {
        let reach = self.rate / 25;
        for channel in &self.channels {
            let end = &channel[channel.len() - reach..];
            let start = &channel[..reach];
            let seam = sharpest_bend(&[&end[reach - 2..], &start[..2]].concat());
            let nearby = sharpest_bend(end).max(sharpest_bend(start));
            // The constant allows for the encoder's error, and is 60 dB below full scale.
            assert!(seam < nearby + 0.001, "{} bends by {seam} at the seam, and {nearby} near it", self.name);
            let jump = decibels(power(start) / power(end));
            assert!(jump.abs() < 6.0, "{} jumps by {jump} dB at the seam", self.name);
        }
    }
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = Path::new(ASSETS).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn total_bytes(paths: &[PathBuf]) -> u64 {
    paths.iter().map(|path| path.metadata().unwrap().len()).sum()
}

fn mean_product(first: &[f32], second: &[f32]) -> f64 {
    first.iter().zip(second).map(|(a, b)| f64::from(a * b)).sum::<f64>() / first.len() as f64
}

fn power(samples: &[f32]) -> f64 {
    mean_product(samples, samples)
}

fn decibels(power: f64) -> f64 {
    10.0 * power.log10()
}

fn sharpest_bend(samples: &[f32]) -> f32 {
    samples.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max)
}

fn true_peak(meter: &EbuR128) -> f64 {
    let peak = (0..meter.channels()).map(|channel| meter.true_peak(channel).unwrap()).fold(0.0, f64::max);
    decibels(peak * peak)
}

#[test]
fn each_piece_of_music_is_a_long_stereo_loop_at_the_same_loudness() {
    let paths = files("music", "ogg");
    assert_eq!(paths.len(), 8);
    assert!(total_bytes(&paths) <= 10_200_000);
    for path in paths {
        let piece = Recording::from_ogg(&path);
        let name = &piece.name;
        assert!((152.0..=175.0).contains(&piece.seconds()), "{name} lasts {} seconds", piece.seconds());
        piece.assert_clean_seam();
        piece.assert_game_loops_exactly(&path);

        let meter = piece.meter();
        let loudness = meter.loudness_global().unwrap();
        assert!((loudness + 20.0).abs() < 0.5, "{name} is at {loudness} LUFS");
        assert!(true_peak(&meter) < -1.0, "{name} peaks at {} dBTP", true_peak(&meter));
        // The sections differ in loudness, but the quiet ones are not lost under the game.
        let range = meter.loudness_range().unwrap();
        assert!((4.0..12.0).contains(&range), "{name} has a loudness range of {range} LU");

        // 1 would be mono, and less than 0 would cancel on a single speaker.
        let [left, right] = &piece.channels[..] else { panic!("{name} is not stereo") };
        let correlation = mean_product(left, right) / (power(left) * power(right)).sqrt();
        assert!((0.2..0.85).contains(&correlation), "the channels of {name} correlate by {correlation}");
        let balance = decibels(power(left) / power(right));
        assert!(balance.abs() < 1.5, "{name} leans {balance} dB to the left");
    }
}

#[test]
fn each_ambient_sound_is_a_steady_loop_at_the_same_loudness() {
    let paths = files("sounds", "ogg");
    assert_eq!(paths.len(), 8);
    assert!(total_bytes(&paths) < 700_000);
    for path in paths {
        let ambience = Recording::from_ogg(&path);
        let name = &ambience.name;
        ambience.assert_clean_seam();
        ambience.assert_game_loops_exactly(&path);

        let meter = ambience.meter();
        let loudness = meter.loudness_global().unwrap();
        assert!((loudness + 24.0).abs() < 0.5, "{name} is at {loudness} LUFS");
        assert!(true_peak(&meter) < -1.0, "{name} peaks at {} dBTP", true_peak(&meter));
        let samples = &ambience.channels[0];
        for second in samples.chunks_exact(ambience.rate) {
            let change = decibels(power(second) / power(samples));
            assert!(change.abs() < 4.0, "one second of {name} differs from the rest by {change} dB");
        }
    }
}

#[test]
fn each_effect_is_audible_and_neither_clips_nor_clicks() {
    let paths = files("sounds", "wav");
    assert!(!paths.is_empty());
    for path in paths {
        let effect = Recording::from_wav(&path);
        let name = &effect.name;
        let peak = true_peak(&effect.meter());
        assert!(peak < 0.0, "{name} peaks at {peak} dBTP");
        let samples = &effect.channels[0];
        let loudest = decibels(samples.chunks_exact(effect.rate / 25).map(power).fold(0.0, f64::max));
        assert!((-36.0..-3.0).contains(&loudest), "the loudest 40 ms of {name} are at {loudest} dBFS");
        let ends = [samples[0], samples[samples.len() - 1]];
        assert!(ends.iter().all(|sample| sample.abs() < 0.01), "{name} starts and ends at {ends:?}");
    }
}
