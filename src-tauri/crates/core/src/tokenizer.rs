//! Counts `o200k_base` tokens. Claude's tokenizer is not public; this one tracks it within a factor.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::text::head;

/// The tokenizer is quadratic in the length of one unbroken run, so it never sees more than this.
const CHUNK: usize = 1000;
/// Longer text is counted from this many chunks, evenly spaced.
const SAMPLES: usize = 48;

static IS_GUESSING: AtomicBool = AtomicBool::new(false);

/// For a process that somebody waits on and that can do with rough sizes: it never loads the vocabulary.
pub fn do_without() {
    IS_GUESSING.store(true, Ordering::Relaxed);
}

/// By the kinds of characters, and rather too many than too few.
fn guess(text: &str) -> u32 {
    let hundredths = |c: char| match c {
        ' ' => 5,
        'a'..='z' | 'A'..='Z' => 23,
        '\u{400}'..='\u{4ff}' => 45,
        _ if c.is_ascii() => 95,
        _ => 100,
    };
    text.chars().map(hundredths).sum::<u64>().div_ceil(100) as u32
}

/// Starts loading the vocabulary in the background, for a caller that will need it soon.
pub fn warm_up() {
    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(|| _ = std::thread::spawn(|| count("a")));
}

pub(crate) fn count(text: &str) -> u32 {
    if IS_GUESSING.load(Ordering::Relaxed) {
        return guess(text);
    }
    let encoder = tiktoken_rs::o200k_base_singleton();
    let stride = text.len() / SAMPLES;
    let (mut at, mut bytes, mut tokens) = (0, 0, 0);
    while at < text.len() {
        let mut chunk = head(&text[at..], CHUNK);
        if at + chunk.len() < text.len() {
            // A cut before a space leaves the words on both sides as they were.
            let space = chunk.rfind(' ').filter(|space| *space > CHUNK / 2);
            chunk = &chunk[..space.unwrap_or(chunk.len())];
        }
        tokens += encoder.encode_ordinary(chunk).len();
        bytes += chunk.len();
        at = text.ceil_char_boundary(at + if stride > CHUNK { stride } else { chunk.len() });
    }
    (tokens as f64 * text.len() as f64 / bytes.max(1) as f64).round() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sampled_count_is_close_to_the_full_one() {
        let line = "The quick brown fox, 漢字, jumps over 13 lazy dogs.\n";
        let (sampled, exact) = (count(&line.repeat(20_000)), count(line) * 20_000);
        assert!(sampled.abs_diff(exact) < exact / 100, "{sampled} for {exact}");
    }

    #[test]
    fn a_guess_is_rather_too_high() {
        for text in [
            "Never push to main, and run the tests before each commit that touches the checkout.",
            "Ніколи не публікуй сайт без мого дозволу, і спершу запусти всі перевірки.",
            "私の許可なしにサイトを公開しないでください。",
            "> git commit -m 'Fix src/cart.ts:42' && git tag v1.2.7",
        ] {
            assert!(
                (count(text)..count(text) * 2).contains(&guess(text)),
                "{} for {}: {text}",
                guess(text),
                count(text)
            );
        }
    }

    #[test]
    fn control_text_is_ordinary_text() {
        assert!(count("<|endoftext|>") > 1);
        assert_eq!(count(""), 0);
    }
}
