//! Each time that the user's model was asked lately, in `spent.json` in the data folder.

use std::collections::BTreeMap;

use jiff::{Timestamp, Zoned};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::store::Stored;
use crate::transcript::Millis;
use crate::{Error, Places, Result, facts};

const REMEMBERED: Millis = 30 * 86_400_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Spent {
    runs: Vec<Run>,
    /// Keys of a later build, kept as they are.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
struct Run {
    time: Millis,
    subject: String,
    /// At API prices, if the client told it.
    dollars: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Spending {
    pub today: Sum,
    /// The last 30 days.
    pub month: Sum,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, TS)]
pub struct Sum {
    pub runs: u32,
    pub dollars: f64,
}

impl Stored for Spent {
    const FILE: &str = "spent.json";
    const VERSION: u64 = 1;
}

pub fn spending(places: &Places) -> Result<Spending> {
    Ok(Spent::read(places)?.summed())
}

impl Spent {
    fn summed(&self) -> Spending {
        let since = |start: Millis| {
            self.runs.iter().filter(|run| run.time >= start).fold(Sum::default(), |sum, run| Sum {
                runs: sum.runs + 1,
                dollars: sum.dollars + run.dollars.unwrap_or(0.0),
            })
        };
        let midnight =
            Zoned::now().start_of_day().map_or(0, |start| start.timestamp().as_millisecond());
        Spending {
            today: since(midnight),
            month: since(Timestamp::now().as_millisecond() - REMEMBERED),
        }
    }

    pub fn has(&self, subject: &str) -> bool {
        self.runs.iter().any(|run| run.subject == subject)
    }

    /// A run is counted before it starts, so that one which is cut off counts too.
    pub fn begin(places: &Places, subject: &str, limit: u32) -> Result<()> {
        let (time, mut is_allowed) = (Timestamp::now().as_millisecond(), false);
        Self::change(places, |spent| {
            spent.runs.retain(|run| run.time >= time - REMEMBERED);
            is_allowed = spent.summed().today.runs < limit;
            spent.runs.extend(is_allowed.then(|| Run {
                time,
                subject: subject.into(),
                dollars: None,
            }));
        })?;
        is_allowed.then_some(()).ok_or_else(|| Error::Unusable(facts::ask_daily_limit(limit)))
    }

    pub fn note_cost(places: &Places, subject: &str, dollars: f64) -> Result<()> {
        let note = |spent: &mut Self| {
            if let Some(run) = spent.runs.iter_mut().rfind(|run| run.subject == subject) {
                run.dollars = Some(dollars);
            }
        };
        Self::change(places, note).map(drop)
    }
}
