//! Reads an Ogg Vorbis, MP3 or FLAC file a packet at a time, with symphonia.

use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use super::source::{RATES, append_pairs, read_from};
use crate::panic_guard::guarded;
use crate::{File, FormatError, Result};

/// MP3 and Vorbis encoders may state a length that is wrong by this many samples, which is one MP3 frame.
const LENGTH_TOLERANCE: u64 = 1152;
/// A jump in the timestamps of more samples than this means that packets are lost. Some encoders make smaller jumps.
const MAX_TIMESTAMP_JUMP: i64 = 2048;

const DAMAGED: &str = "this sound is cut short or damaged; get the file again, or export it again";
const UNSUPPORTED_CODEC: &str =
    "this sound uses a codec that is not supported, such as Opus; export it as Ogg Vorbis, MP3, FLAC or WAV";

pub struct CompressedReader {
    file: File,
    container: Box<dyn FormatReader>,
    track: Track,
    interleaved: Vec<f32>,
    /// Whether a packet could not be decoded. That is damage only if sound follows, as a tag at the end is not sound.
    has_skipped_packet: bool,
    has_ended: bool,
}

/// The track that is being decoded.
struct Track {
    id: u32,
    rate: u32,
    decoder: Box<dyn AudioDecoder>,
    /// The length in samples that the file states, if it states one.
    stated_length: Option<u64>,
    length_tolerance: u64,
    is_mp3: bool,
    decoded_length: u64,
    next_timestamp: Option<i64>,
}

impl Track {
    fn open(container: &dyn FormatReader, file: &File) -> std::result::Result<Self, &'static str> {
        let track = container.default_track(TrackType::Audio).ok_or(UNSUPPORTED_CODEC)?;
        let parameters = track.codec_params.as_ref().and_then(|all| all.audio()).ok_or(UNSUPPORTED_CODEC)?;
        let codecs = symphonia::default::get_codecs();
        codecs.get_audio_decoder(parameters.codec).ok_or(UNSUPPORTED_CODEC)?;
        let rate = parameters.sample_rate.filter(|rate| RATES.contains(rate));
        let start = track.start_ts.get().max(0).unsigned_abs();
        let ogg_length = ogg_end(&file.bytes, track.id).map(|end| end.saturating_sub(start));
        Ok(Self {
            id: track.id,
            rate: rate.ok_or("this sound's sample rate is not from 1000 to 384000; export it at 44100")?,
            decoder: codecs.make_audio_decoder(parameters, &AudioDecoderOptions::default()).map_err(|_| DAMAGED)?,
            stated_length: track.num_frames.filter(|&length| length > 0).or(ogg_length),
            length_tolerance: if parameters.codec == CODEC_ID_FLAC { 0 } else { LENGTH_TOLERANCE },
            is_mp3: parameters.codec == CODEC_ID_MP3,
            decoded_length: 0,
            next_timestamp: None,
        })
    }

    fn is_cut_short(&self) -> bool {
        self.stated_length.is_some_and(|length| self.decoded_length + self.length_tolerance < length)
    }

    /// Tags may follow an MP3's last frame, and a picture in them can look like more frames.
    fn is_finished_mp3(&self) -> bool {
        self.is_mp3 && self.stated_length.is_some_and(|length| self.decoded_length >= length)
    }

    /// Notes a packet's timestamp, and returns whether packets are missing before it.
    fn follows_gap(&mut self, packet: &Packet) -> bool {
        let start = packet.pts.get();
        let expected = self.next_timestamp.replace(start.saturating_add_unsigned(packet.block_dur().get()));
        expected.is_some_and(|expected| start.saturating_sub(expected) > MAX_TIMESTAMP_JUMP)
    }
}

/// The timestamp at which an Ogg file's last page ends, if that page belongs to the track. Without this, the loss of the
/// pages just before the last would go unnoticed.
fn ogg_end(bytes: &[u8], track: u32) -> Option<u64> {
    const MAX_PAGE_BYTES: usize = 65_307;
    const HEADER_BYTES: usize = 27;
    let tail = bytes.starts_with(b"OggS").then(|| &bytes[bytes.len().saturating_sub(MAX_PAGE_BYTES)..])?;
    let header = tail.windows(HEADER_BYTES).rfind(|header| header.starts_with(b"OggS"))?;
    let timestamp = i64::from_le_bytes(*header[6..].first_chunk()?);
    let serial_number = u32::from_le_bytes(*header[14..].first_chunk()?);
    u64::try_from(timestamp).ok().filter(|_| serial_number == track)
}

impl CompressedReader {
    pub fn open(file: &File) -> Result<Self> {
        let opened = guarded(|| Self::open_unguarded(file)).unwrap_or(Err(DAMAGED));
        opened.map_err(|message| FormatError::new(&file.name, message))
    }

    fn open_unguarded(file: &File) -> std::result::Result<Self, &'static str> {
        // With a source that can seek, symphonia guesses the length of an MP3 that states none, and cuts it off there.
        let source = Box::new(ReadOnlySource::new(read_from(file, 0)));
        let stream = MediaSourceStream::new(source, Default::default());
        let probed =
            symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
        let container = probed.map_err(|_| DAMAGED)?;
        Ok(Self {
            file: file.clone(),
            track: Track::open(container.as_ref(), file)?,
            container,
            interleaved: Vec::new(),
            has_skipped_packet: false,
            has_ended: false,
        })
    }

    pub fn rate(&self) -> u32 {
        self.track.rate
    }

    pub fn read(&mut self, pairs: &mut Vec<[f32; 2]>) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let outcome = guarded(|| self.read_packet(pairs)).unwrap_or_else(|| {
            self.has_ended = true;
            Err(DAMAGED)
        });
        outcome.map(|()| true).map_err(|message| FormatError::new(&self.file.name, message))
    }

    fn read_packet(&mut self, pairs: &mut Vec<[f32; 2]>) -> std::result::Result<(), &'static str> {
        match self.container.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.track.id => self.decode(&packet, pairs),
            Ok(Some(_)) => Ok(()),
            Ok(None) => {
                self.has_ended = true;
                let is_all_bad = self.has_skipped_packet && self.track.decoded_length == 0;
                if self.track.is_cut_short() || is_all_bad { Err(DAMAGED) } else { Ok(()) }
            }
            Err(Error::ResetRequired) => self.begin_chained_track().inspect_err(|_| self.has_ended = true),
            Err(_) => {
                self.has_ended = true;
                Err(DAMAGED)
            }
        }
    }

    /// An Ogg file may hold several recordings, one after another.
    fn begin_chained_track(&mut self) -> std::result::Result<(), &'static str> {
        let track = Track::open(self.container.as_ref(), &self.file)?;
        if track.rate != self.track.rate {
            return Err("this sound changes its sample rate part of the way through; export it again");
        }
        self.track = track;
        Ok(())
    }

    fn decode(&mut self, packet: &Packet, pairs: &mut Vec<[f32; 2]>) -> std::result::Result<(), &'static str> {
        let follows_gap = self.track.follows_gap(packet);
        let Ok(decoded) = self.track.decoder.decode(packet) else {
            self.has_skipped_packet = true;
            return Ok(());
        };
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        append_pairs(pairs, &self.interleaved, decoded.num_planes());
        self.track.decoded_length += decoded.frames() as u64;
        self.has_ended = self.track.is_finished_mp3();
        if std::mem::take(&mut self.has_skipped_packet) || follows_gap { Err(DAMAGED) } else { Ok(()) }
    }
}
