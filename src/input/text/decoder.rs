//! Turns bytes into UTF-8, once, in front of all parsing.
//!
//! ASCII is the same in every encoding that is guessed, so the guess waits for the first line that
//! isn't ASCII. Most files never have one, and their bytes reach the kernel without a copy.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16LE};

use crate::message::Message;
use crate::remedy::Remedy;

/// The most bytes that a guess looks at.
const SAMPLE_LEN: usize = 1 << 16;
/// Stands for bytes that the encoding doesn't have. Unlike U+FFFD, it can't be the user's own text.
const NOT_UTF_8: u8 = 0xff;

/// [`Decoder::decode`], unless the input is text already. It goes by pointer so that a program that
/// reads only text is linked without the encodings' tables, which would be a third of the web page.
pub(super) type Decode = Option<fn(&mut Decoder, &[u8], bool, &mut Vec<u8>)>;

pub(crate) struct Decoder {
    state: DecoderState,
    decode: Decode,
    /// A file's next bytes never keep us waiting, so its guess gets a whole sample.
    is_file: bool,
    /// The encoding, if it was guessed and is not UTF-8.
    guess: Option<&'static Encoding>,
}

enum DecoderState {
    /// Nothing but ASCII has passed. These bytes wait for the guess.
    Undecided(Vec<u8>),
    Utf8,
    Other(encoding_rs::Decoder),
}

impl DecoderState {
    fn of(encoding: &'static Encoding) -> Self {
        if encoding == UTF_8 {
            return Self::Utf8;
        }
        Self::Other(encoding.new_decoder_without_bom_handling())
    }
}

impl Decoder {
    /// A decoder for an input that begins with `head`, and the length of its byte-order mark.
    pub(super) fn new(
        decode: Decode,
        given: Option<&'static Encoding>,
        head: &[u8],
        is_file: bool,
    ) -> (Self, usize) {
        let given = if decode.is_some() { given } else { Some(UTF_8) };
        // The label `utf-16` stands for UTF-16LE, but only the mark knows the order of the bytes.
        let obeys = |marked| given.is_none_or(|given| given == marked || given == UTF_16LE);
        let mark = Encoding::for_bom(head).filter(|&(marked, _)| obeys(marked));
        let known = mark.map(|(encoding, _)| encoding).or(given);
        let state = known.map_or(DecoderState::Undecided(Vec::new()), DecoderState::of);
        (Self { state, decode, is_file, guess: None }, mark.map_or(0, |(_, len)| len))
    }

    /// A decoder that starts over, and reads what this one has read the same way.
    pub(super) fn restarted(&self) -> Self {
        let state = match &self.state {
            DecoderState::Undecided(_) => DecoderState::Undecided(Vec::new()),
            DecoderState::Utf8 => DecoderState::Utf8,
            DecoderState::Other(decoder) => DecoderState::of(decoder.encoding()),
        };
        Self { state, ..*self }
    }

    /// Whether [`Decoder::push`] would pass these bytes on as they are.
    pub(crate) fn keeps(&self, bytes: &[u8]) -> bool {
        match &self.state {
            DecoderState::Undecided(held) => held.is_empty() && bytes.is_ascii(),
            DecoderState::Utf8 => true,
            DecoderState::Other(_) => false,
        }
    }

    /// Appends the text of the input's next bytes to `out`.
    pub(crate) fn push(&mut self, bytes: &[u8], at_end: bool, out: &mut Vec<u8>) {
        match self.decode {
            Some(decode) => decode(self, bytes, at_end, out),
            None => out.extend_from_slice(bytes),
        }
    }

    pub(super) fn decode(&mut self, mut bytes: &[u8], at_end: bool, out: &mut Vec<u8>) {
        match &mut self.state {
            DecoderState::Undecided(held) => {
                let ascii = if held.is_empty() { Encoding::ascii_valid_up_to(bytes) } else { 0 };
                out.extend_from_slice(&bytes[..ascii]);
                held.extend_from_slice(&bytes[ascii..]);
                let has_line = !self.is_file && memchr::memchr2(b'\n', b'\r', held).is_some();
                let has_sample = has_line || at_end || held.len() >= SAMPLE_LEN;
                if has_sample && !held.is_empty() {
                    let held = std::mem::take(held);
                    let sample = &held[..held.len().min(SAMPLE_LEN)];
                    let encoding = guess(out, sample, at_end && held.len() < SAMPLE_LEN);
                    self.guess = (encoding != UTF_8).then_some(encoding);
                    self.state = DecoderState::of(encoding);
                    self.push(&held, at_end, out);
                }
            }
            DecoderState::Utf8 => out.extend_from_slice(bytes),
            DecoderState::Other(decoder) => loop {
                let mut text = [0; 1 << 12];
                let (result, read, written) =
                    decoder.decode_to_utf8_without_replacement(bytes, &mut text, at_end);
                out.extend_from_slice(&text[..written]);
                bytes = &bytes[read..];
                match result {
                    // A decoder that has seen the end panics if it is told again.
                    DecoderResult::InputEmpty if at_end => {
                        self.state = DecoderState::of(decoder.encoding());
                        break;
                    }
                    DecoderResult::InputEmpty => break,
                    DecoderResult::OutputFull => {}
                    DecoderResult::Malformed(..) => out.push(NOT_UTF_8),
                }
            },
        }
    }

    /// What a person should be told about the encoding, once.
    pub(crate) fn take_note(&mut self) -> Option<Message> {
        Some(Message::from(self.take_guess()?).remedy(Remedy::Encoding, ""))
    }

    /// The text of that note, up to the flag that ends it.
    pub(crate) fn take_guess(&mut self) -> Option<String> {
        Some(format!(
            "the text is not UTF-8, and is read as {}; name another encoding with ",
            self.guess.take()?.name()
        ))
    }
}

/// The encoding of a sample that comes after some ASCII.
fn guess(ascii: &[u8], sample: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // It weighs an accent by the two bytes before it.
    detector.feed(&ascii[ascii.len().saturating_sub(2)..], false);
    detector.feed(sample, is_whole);
    // Without the hint of a Western domain, one accent, as in `Sánchez`, passes for Chinese.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}
