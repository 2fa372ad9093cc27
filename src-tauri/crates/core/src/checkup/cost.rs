//! What a session would cost at API prices. A subscription is billed otherwise.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::Analysis;
use crate::models::{self, Price, TABLE};
use crate::settings::Settings;
use crate::transcript::{Compaction, Request, Usage};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Costs {
    /// The month of the price table.
    pub as_of: String,
    /// Of the requests that have a price. None if none has.
    pub total: Option<Cost>,
    /// To a hundredth of a cent, which keeps a long session's message small.
    pub requests: Vec<Option<Cost>>,
    /// Estimates: the request for the summary, which is not recorded, and caching the new window.
    pub compactions: Vec<Option<Cost>>,
    /// By the model's short name.
    pub prices: BTreeMap<String, Option<Price>>,
}

/// In US dollars.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Cost {
    pub input: f64,
    pub output: f64,
    pub cache_read: f64,
    pub cache_write: f64,
}

impl Cost {
    pub fn sum(self) -> f64 {
        self.input + self.output + self.cache_read + self.cache_write
    }

    fn zip(self, other: Self, join: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            input: join(self.input, other.input),
            output: join(self.output, other.output),
            cache_read: join(self.cache_read, other.cache_read),
            cache_write: join(self.cache_write, other.cache_write),
        }
    }

    fn rounded(self) -> Self {
        self.zip(self, |dollars, _| (dollars * 1e4).round() / 1e4)
    }
}

/// What inference in the US alone multiplies the price by.
const US_ONLY: f64 = 1.1;

pub fn costs(analysis: &Analysis) -> Costs {
    let (session, settings) = (&analysis.session, &analysis.user.settings);
    // Some clients write the output count before the reply is finished.
    let usage = |request: &Request| {
        let seen = || {
            request
                .reply
                .iter()
                .map(|item| analysis.replay().sizes[*item])
                .sum::<u32>()
                .max(request.usage.output)
        };
        Usage {
            output: if request.usage.output_is_final { request.usage.output } else { seen() },
            ..request.usage
        }
    };
    let exact: Vec<Option<Cost>> = session
        .requests
        .iter()
        .map(|request| {
            let own = cost(&request.model, usage(request), settings)
                .filter(|_| !session.info.estimated)?;
            request.detours.iter().try_fold(own, |sum, (model, usage)| {
                Some(sum.zip(cost(model, *usage, settings)?, |a, b| a + b))
            })
        })
        .collect();
    let of_compaction = |compaction: &Compaction| {
        let last = &session.requests[compaction.before.base.filter(|_| !session.info.estimated)?];
        let next =
            compaction.next_request().map(|next| session.requests[next].usage).unwrap_or_default();
        let output = analysis.replay().sizes[compaction.summary?];
        let usage = Usage {
            cache_read: last.tokens(),
            output,
            cache_write: next.cache_write,
            cache_write_1h: next.cache_write_1h,
            ..Usage::default()
        };
        cost(&last.model, usage, settings).map(Cost::rounded)
    };
    Costs {
        as_of: TABLE.as_of.clone(),
        total: exact
            .iter()
            .flatten()
            .copied()
            .reduce(|sum, one| sum.zip(one, |a, b| a + b))
            .map(Cost::rounded),
        requests: exact.into_iter().map(|cost| cost.map(Cost::rounded)).collect(),
        compactions: session.compactions.iter().map(of_compaction).collect(),
        prices: session
            .requests
            .iter()
            .map(|request| {
                (models::short_name(&request.model).to_owned(), price(&request.model, settings))
            })
            .collect(),
    }
}

/// Of sending one token again from the cache, with each of these requests and all that follow it.
/// Each request has the price of its own model.
pub(super) fn of_carrying(analysis: &Analysis, requests: &[usize]) -> Option<Vec<f64>> {
    let mut sum = 0.0;
    let from_each = requests.iter().rev().map(|at| {
        sum += price_at(analysis, *at)?.read / 1e6;
        Some(sum)
    });
    Some(from_each.collect::<Option<Vec<_>>>()?.into_iter().rev().collect())
}

/// What writing tokens to the cache anew cost beyond reading them.
pub(super) fn of_rebuilding(analysis: &Analysis, request: usize, tokens: u32) -> Option<f64> {
    let price = price_at(analysis, request)?;
    Some((price.write_5m - price.read) * f64::from(tokens) / 1e6)
}

pub(super) fn last_price(analysis: &Analysis) -> Option<Price> {
    price_at(analysis, analysis.session.requests.len().checked_sub(1)?)
}

/// None where the sizes are only estimates.
fn price_at(analysis: &Analysis, request: usize) -> Option<Price> {
    price(&analysis.session.requests[request].model, &analysis.user.settings)
        .filter(|_| !analysis.session.info.estimated)
}

fn price(model: &str, settings: &Settings) -> Option<Price> {
    let own = settings.models.get(models::short_name(model)).and_then(|chosen| chosen.price);
    own.or_else(|| models::find(model).map(|known| known.price))
}

fn cost(model: &str, usage: Usage, settings: &Settings) -> Option<Cost> {
    let (price, known) = (price(model, settings)?, models::find(model));
    let fast = if usage.fast { known.map_or(Some(1.0), |known| known.fast_factor)? } else { 1.0 };
    let place = if usage.us_only { US_ONLY } else { 1.0 };
    let long = known
        .and_then(|known| known.long_prompt.as_ref())
        .filter(|surcharge| usage.window() > surcharge.above);
    let factor = fast * place * long.map_or(1.0, |surcharge| surcharge.factor) / 1e6;
    let dollars = |tokens: u32, price: f64| f64::from(tokens) * price * factor;
    let for_an_hour = usage.cache_write_1h.min(usage.cache_write);
    Some(Cost {
        input: dollars(usage.input, price.input),
        output: dollars(usage.output, price.output),
        cache_read: dollars(usage.cache_read, price.read),
        cache_write: dollars(usage.cache_write - for_an_hour, price.write_5m)
            + dollars(for_an_hour, price.write_1h),
    })
}
