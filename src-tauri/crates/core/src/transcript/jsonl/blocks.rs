//! Passes over a JSON string or container 64 bytes at a time, with one bit for each byte. The
//! method is that of Langdale and Lemire, "Parsing gigabytes of JSON per second" (2019).

use wide::{i8x16, u8x16};

const SIZE: usize = 64;

struct Block([i8x16; SIZE / 16]);

impl Block {
    /// The bytes from `at`, filled up with spaces. None if there are none.
    #[inline(always)]
    fn at(bytes: &[u8], at: usize) -> Option<Self> {
        let rest = bytes.get(at..).filter(|rest| !rest.is_empty())?;
        let all: [u8; SIZE] = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut filled = [b' '; SIZE];
            filled[..rest.len()].copy_from_slice(rest);
            filled
        });
        Some(Self(std::array::from_fn(|n| lanes(&all.as_chunks().0[n]))))
    }

    #[inline(always)]
    fn bits(&self, test: impl Fn(i8x16) -> i8x16) -> u64 {
        let [a, b, c, d] = self.0;
        let bits = |lanes| u64::from(test(lanes).to_bitmask());
        bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
    }

    /// The quotes that open or close a string, and the backslashes. `escaped` says whether the
    /// first byte follows a backslash that counts, and then the same of the next block.
    #[inline(always)]
    fn quotes(&self, escaped: &mut u64) -> (u64, u64) {
        const EVEN: u64 = u64::MAX / 3;
        let slashes = self.bits(|lanes| lanes.simd_eq(all(b'\\')));
        let free = slashes & !*escaped;
        // Adding its first bit to a run clears it, which tells the runs that start at even places.
        let starts = free & !(free << 1);
        let from_even = free & !free.wrapping_add(starts & EVEN);
        let escaping = from_even & EVEN | free & !from_even & !EVEN;
        let hidden = escaping << 1 | std::mem::replace(escaped, escaping >> 63);
        (self.bits(|lanes| lanes.simd_eq(all(b'"'))) & !hidden, slashes)
    }
}

#[inline(always)]
fn lanes(bytes: &[u8; 16]) -> i8x16 {
    u8x16::from_array(*bytes).cast_signed()
}

#[inline(always)]
fn all(byte: u8) -> i8x16 {
    i8x16::splat(byte.cast_signed())
}

/// Gives `visit` the place of each backslash, until it gives None.
#[inline(always)]
pub(super) fn each_backslash(
    bytes: &[u8],
    mut visit: impl FnMut(usize) -> Option<()>,
) -> Option<()> {
    for at in (0..bytes.len()).step_by(SIZE) {
        let mut slashes = Block::at(bytes, at)?.bits(|lanes| lanes.simd_eq(all(b'\\')));
        while slashes != 0 {
            visit(at + slashes.trailing_zeros() as usize)?;
            slashes &= slashes - 1;
        }
    }
    Some(())
}

/// The end of the string that opens at `start`.
#[inline(always)]
pub(super) fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    // Most strings are short keys.
    if let Some(first) = bytes[start + 1..].first_chunk().map(lanes) {
        let stops = (first.simd_eq(all(b'"')) | first.simd_eq(all(b'\\'))).to_bitmask();
        let stop = start + 1 + stops.trailing_zeros() as usize;
        if stops != 0 && bytes[stop] == b'"' {
            return Some(stop + 1);
        }
    }
    long_string_end(bytes, start + 1)
}

fn long_string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    let mut escaped = 0;
    loop {
        let (quotes, _) = Block::at(bytes, at)?.quotes(&mut escaped);
        if quotes != 0 {
            return Some(at + quotes.trailing_zeros() as usize + 1);
        }
        at += SIZE;
    }
}

/// The end of the object or list that opens at `start`. None if it is torn, or if what lies between
/// its strings shows that the quotes are out of step.
pub(super) fn container_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut escaped, mut in_string, mut just_closed, mut depth) = (0, 0, 0, 0usize);
    for at in (start..).step_by(SIZE) {
        let block = Block::at(bytes, at)?;
        let (quotes, slashes) = block.quotes(&mut escaped);
        if quotes == 0 && in_string != 0 {
            continue;
        }
        // Each quote flips all the bits from its own on.
        let inside = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by);
        let inside = inside ^ in_string;
        in_string = (inside >> 63).wrapping_neg();
        let closing = quotes & !inside;
        let after_string = closing << 1 | std::mem::replace(&mut just_closed, closing >> 63);
        // One bit tells a capital from a small letter, and a bracket from a brace.
        let folded = |lanes: i8x16| lanes | all(0x20);
        let letters =
            block.bits(|lanes| folded(lanes).simd_gt(all(b'`')) & folded(lanes).simd_lt(all(b'{')));
        // Bytes above ASCII are negative.
        let strange = slashes | block.bits(|lanes| lanes.simd_lt(all(b'\t')));
        let wrong = strange & !inside | letters & after_string;
        let brackets =
            block.bits(|lanes| folded(lanes).simd_eq(all(b'{')) | folded(lanes).simd_eq(all(b'}')));
        let mut stops = brackets & !inside | wrong;
        while stops != 0 {
            let stop = at + stops.trailing_zeros() as usize;
            match bytes[stop] {
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => return Some(stop + 1),
                b'}' | b']' => depth -= 1,
                _ => return None,
            }
            stops &= stops - 1;
        }
    }
    None
}
