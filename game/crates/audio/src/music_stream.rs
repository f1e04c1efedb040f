//! Makes music on a thread of its own, a little ahead of the mixer. Neither a frame nor the sound device waits for a
//! decoder or a synthesiser.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::resampler::Resampler;

const CHUNK_SAMPLES: usize = 1024;
/// How many chunks the thread makes ahead. They last about 0.7 seconds.
const QUEUED_CHUNKS: usize = 32;

type Chunk = [[f32; 2]; CHUNK_SAMPLES];

/// The mixer's end of the stream. The thread ends when this is dropped.
pub struct MusicStream {
    chunks: Receiver<Chunk>,
    chunk: Box<Chunk>,
    /// How many samples of `chunk` have been taken.
    taken: usize,
}

impl MusicStream {
    /// Starts the thread. Each call of `source` appends more left and right samples, at `rate` samples a second and
    /// with a full scale of 1. The music ends if a call appends none.
    pub fn start(rate: u32, source: impl FnMut(&mut Vec<[f32; 2]>) + Send + 'static) -> std::io::Result<Self> {
        let (sender, chunks) = sync_channel(QUEUED_CHUNKS);
        std::thread::Builder::new().name("music".into()).spawn(move || produce(rate, source, &sender))?;
        Ok(Self { chunks, chunk: Box::new([[0.0; 2]; CHUNK_SAMPLES]), taken: CHUNK_SAMPLES })
    }

    /// Takes the next sample. Returns `None` if the music has ended, or if the thread is late and `waits` is not set.
    pub(crate) fn next_sample(&mut self, waits: bool) -> Option<[f32; 2]> {
        if self.taken == CHUNK_SAMPLES {
            *self.chunk = if waits { self.chunks.recv().ok()? } else { self.chunks.try_recv().ok()? };
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.chunk[self.taken - 1])
    }
}

fn produce(rate: u32, mut source: impl FnMut(&mut Vec<[f32; 2]>), sender: &SyncSender<Chunk>) {
    let mut resampler = Resampler::new(rate);
    let mut input = Vec::new();
    let mut output = Vec::new();
    loop {
        input.clear();
        source(&mut input);
        if input.is_empty() {
            return;
        }
        for part in input.chunks(CHUNK_SAMPLES) {
            resampler.convert(part, &mut output);
            while let Some(&chunk) = output.first_chunk() {
                if sender.send(chunk).is_err() {
                    return;
                }
                output.drain(..CHUNK_SAMPLES);
            }
        }
    }
}
