//! Estimates of an item's size, before any bill corrects them.

use std::ops::RangeInclusive;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::models::Tokenizer;
use crate::tokenizer;
use crate::transcript::{Bulk, Category, ItemIndex, Origin, Request, Session};

const BYTES_PER_TOKEN: f64 = 3.8;
/// A step is a good sample for the factor when it adds this many bytes of plain text.
const SAMPLE_BYTES: RangeInclusive<u32> = 1500..=30_000;
const MOST_SAMPLES: usize = 15;

type Factors = FxHashMap<Tokenizer, f64>;

/// A session's tokenizer counts and fitted factors, worked out once.
#[derive(Default)]
pub(crate) struct Counts {
    items: Mutex<FxHashMap<ItemIndex, u32>>,
    factors: OnceLock<Factors>,
}

pub(super) struct Scale<'a> {
    pub session: &'a Session,
    /// None to go by length.
    counts: Option<FxHashMap<ItemIndex, u32>>,
    factors: Factors,
}

impl<'a> Scale<'a> {
    pub fn by_length(session: &'a Session) -> Self {
        Self::fitted(session, None, &samples(session, usize::MAX))
    }

    /// Knows the sizes of `items` and no others.
    pub fn by_tokenizer(session: &'a Session, cache: &Counts, items: &[ItemIndex]) -> Self {
        let factors = cache.factors.get().cloned().unwrap_or_else(|| {
            let samples = samples(session, MOST_SAMPLES);
            let added = samples.iter().flat_map(|request| &request.step.added);
            let counts = cache.count(session, &added.copied().collect::<Vec<_>>());
            let factors = Self::fitted(session, Some(counts), &samples).factors;
            // A session that is too short to fit them to may grow.
            if factors.is_empty() { factors } else { cache.factors.get_or_init(|| factors).clone() }
        });
        Self { session, counts: Some(cache.count(session, items)), factors }
    }

    /// Takes the median ratio of bill to count, for each tokenizer with a few samples.
    fn fitted(
        session: &'a Session,
        counts: Option<FxHashMap<ItemIndex, u32>>,
        samples: &[&Request],
    ) -> Self {
        let mut scale = Self { session, counts, factors: Factors::default() };
        let mut ratios: FxHashMap<Tokenizer, Vec<f64>> = FxHashMap::default();
        for request in samples {
            let Some(base) = request.step.base.map(|base| &session.requests[base]) else {
                continue;
            };
            let tokenizer = Tokenizer::of(&request.model);
            let mut billed = f64::from(request.tokens()) - f64::from(base.tokens());
            let mut added = request.step.added.clone();
            if base.usage.output_is_final {
                billed -= f64::from(base.usage.output);
                added.retain(|item| !base.reply.contains(item));
            }
            billed -= added.iter().map(|item| scale.framing(*item)).sum::<f64>();
            let ratio = billed / added.iter().map(|item| scale.count(*item)).sum::<f64>();
            if (0.5..3.0).contains(&ratio) {
                ratios.entry(tokenizer).or_default().push(ratio);
            }
        }
        for (tokenizer, mut ratios) in ratios.into_iter().filter(|(_, ratios)| ratios.len() >= 3) {
            ratios.sort_by(f64::total_cmp);
            scale.factors.insert(tokenizer, ratios[ratios.len() / 2]);
        }
        scale
    }

    pub fn factor(&self, tokenizer: Tokenizer) -> f64 {
        self.factors.get(&tokenizer).copied().unwrap_or(tokenizer.usual_factor())
    }

    pub fn estimate(&self, item: ItemIndex, tokenizer: Tokenizer) -> f64 {
        match self.session.items[item].bulk {
            Bulk::Image { width, height } => f64::from(tokenizer.image_tokens(width, height)),
            // A memory file has one size, here and wherever it is shown without a session.
            _ if self.session.items[item].category == Category::Memory => {
                self.count(item) * tokenizer.usual_factor()
            }
            Bulk::Text { .. } | Bulk::Opaque { .. } => {
                self.count(item) * self.factor(tokenizer) + self.framing(item)
            }
        }
    }

    pub fn estimate_bytes(&self, bytes: usize, tokenizer: Tokenizer) -> u32 {
        (bytes as f64 / BYTES_PER_TOKEN * self.factor(tokenizer)) as u32
    }

    /// Whether `billed` could be the size of things estimated at `estimate`, and of nothing else.
    pub fn is_plausible(&self, billed: f64, estimate: f64) -> bool {
        // A reminder can add a third to a small result. A large one that is a third over is just dense text.
        let large = (estimate / 4000.0).min(1.0);
        let (low, high) = if self.counts.is_some() {
            (0.7, 1.15 + 0.35 * large)
        } else {
            (0.45, 1.8 + 0.8 * large)
        };
        billed >= (estimate * low - 40.0).max(0.0) && billed <= estimate * high + 25.0
    }

    fn count(&self, item: ItemIndex) -> f64 {
        let counted = self.counts.as_ref().and_then(|counts| counts.get(&item));
        match self.session.items[item].bulk {
            Bulk::Opaque { bytes } => f64::from(bytes) / Bulk::SEALED_BYTES_PER_TOKEN,
            Bulk::Text { bytes } => {
                counted.map_or(f64::from(bytes) / BYTES_PER_TOKEN, |n| f64::from(*n))
            }
            Bulk::Image { .. } => 0.0,
        }
    }

    /// The tokens that the API puts around a block.
    fn framing(&self, item: ItemIndex) -> f64 {
        let origin = self.session.items[item].origin;
        if origin == Origin::Call {
            60.0
        } else if origin == Origin::Result {
            10.0
        } else {
            3.0
        }
    }
}

/// Up to `most` requests, evenly spaced, whose growth is mostly text that the transcript holds.
fn samples(session: &Session, most: usize) -> Vec<&Request> {
    let good = |request: &&Request| {
        let Some(base) = request.step.base.map(|base| &session.requests[base]) else {
            return false;
        };
        let (mut reply, mut rest) = (0u32, 0u32);
        for item in request.step.added.iter().map(|item| &session.items[*item]) {
            match item.bulk {
                _ if item.reply_to.is_some() => reply = reply.saturating_add(item.bytes()),
                Bulk::Text { bytes } => rest = rest.saturating_add(bytes),
                Bulk::Image { .. } | Bulk::Opaque { .. } => return false,
            }
        }
        base.model == request.model
            && request.step.removed.is_empty()
            && SAMPLE_BYTES.contains(&rest)
            && (base.usage.output_is_final || reply < rest / 3)
    };
    let all: Vec<&Request> = session.requests.iter().filter(good).collect();
    let stride = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(stride).collect()
}

impl Counts {
    fn count(&self, session: &Session, items: &[ItemIndex]) -> FxHashMap<ItemIndex, u32> {
        let lock = || self.items.lock().unwrap_or_else(PoisonError::into_inner);
        let mut missing: Vec<ItemIndex> = {
            let known = lock();
            items.iter().copied().filter(|item| !known.contains_key(item)).collect()
        };
        missing.sort_unstable();
        missing.dedup();
        let counted: Vec<(ItemIndex, u32)> = (missing.par_chunks(8))
            .flat_map_iter(|items| {
                let counts = session
                    .contents(items)
                    .into_iter()
                    .map(|content| tokenizer::count(&content.text));
                items.iter().copied().zip(counts)
            })
            .collect();
        let mut known = lock();
        known.extend(counted);
        items.iter().map(|item| (*item, known[item])).collect()
    }
}
