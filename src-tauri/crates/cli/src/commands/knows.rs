//! `ctxscope knows`

use anyhow::Result;
use ctxscope_core::fates::{Presence, knows};
use ctxscope_core::matching::Excerpt;
use ctxscope_core::window::Moment;
use ctxscope_core::{Analysis, Text, facts, first_words};

use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{Answer, BAD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(analysis: &Analysis, phrase: &str, request: Option<usize>) -> Result<Answer> {
    let knowledge = knows(analysis, phrase, request.map_or(Moment::Now, Moment::Request))?;
    let mut report = Report::default();
    let style = match knowledge.presence {
        Presence::Held | Presence::Reworded => GOOD,
        Presence::Contradicted | Presence::Left | Presence::Never => BAD,
        Presence::NamedOnly | Presence::Unsure | Presence::Later => DOUBT,
    };
    report.line(style, &knowledge.sentence);
    let places = knowledge.sightings.iter().map(|sighting| {
        let place = sighting.line.map_or(facts::cli_on_disk(), facts::common_line);
        let state =
            if sighting.held { facts::knows_in_context() } else { facts::conversation_left() };
        let label = first_words(&say(&sighting.label), 50).into();
        report.line(DIM, Text::fixed("\n") + Text::join([place, label, state], " · "));
        report.line(PLAIN, format!("  {}", plain(&sighting.text)));
        json::Place {
            line: sighting.line,
            label: sighting.label.to_string(),
            held: sighting.held,
            text: plain(&sighting.text),
        }
    });
    let places = places.collect();
    if knowledge.more > 0 {
        report.line(DIM, Text::fixed("\n") + facts::common_more(knowledge.more));
    }
    let left_at = knowledge
        .left_at
        .as_ref()
        .map(|event| json::Departure { kind: event.kind.word(), line: event.line });
    Answer::new(
        json::Knows { presence: knowledge.presence.word(), left_at, places, more: knowledge.more },
        report,
    )
}

pub fn plain(excerpt: &Excerpt) -> String {
    first_words(&excerpt.iter().map(|(_, text)| text.as_str()).collect::<String>(), 400)
}
