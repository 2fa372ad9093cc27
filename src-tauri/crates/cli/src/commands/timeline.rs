//! `ctxscope timeline`

use anyhow::Result;
use ctxscope_core::transcript::Event;
use ctxscope_core::{Analysis, Text, facts};

use crate::json::{self, Worded};
use crate::report::{self, Answer, BOLD, DIM, DOUBT, PLAIN, Report};

/// About this many requests get a bar, besides those next to an event.
const BARS: usize = 24;
const MOST_PROBLEMS: usize = 10;

pub fn run(analysis: &Analysis) -> Result<Answer> {
    let session = &analysis.session;
    let requests = session.requests.iter().map(|request| json::Request {
        id: request.id.clone(),
        line: request.line,
        tokens: request.tokens(),
    });
    let events = session.events.iter().map(|event| json::Event {
        kind: event.kind.word(),
        line: event.line,
        before: event.before,
        after: event.after,
    });
    let problems = session
        .problems
        .iter()
        .map(|problem| json::Problem { line: problem.line, message: problem.message.to_string() });
    let limits = analysis.limits();
    let json = json::Timeline {
        window: limits.window,
        auto_compact: limits.auto_compact,
        window_known: limits.is_known(),
        estimated: session.info.estimated,
        requests: requests.collect(),
        events: events.collect(),
        problems: problems.collect(),
    };
    Answer::new(json, describe(analysis))
}

fn describe(analysis: &Analysis) -> Report {
    let (session, limits) = (&analysis.session, analysis.limits());
    let mut report = Report::default();
    report.line(BOLD, session.info.title());
    let count = session.requests.len();
    let room = match limits.is_known() {
        true => facts::cli_limits(
            limits.window,
            limits.window_source,
            limits.auto_compact,
            limits.auto_compact_source,
        ),
        false => facts::cli_no_limits(),
    };
    report.line(
        DIM,
        Text::join([facts::common_requests(count), (&limits.model).into(), room + "\n"], " · "),
    );
    let peak = session.requests.iter().map(|request| request.tokens()).max().unwrap_or(0);
    let mut events = session.events.iter().peekable();
    for (at, request) in session.requests.iter().enumerate() {
        let mut beside_event = false;
        while let Some(event) = events.next_if(|event| event.line <= request.line) {
            report.line(DOUBT, event_line(event));
            beside_event = true;
        }
        let next = session.requests.get(at + 1);
        beside_event |=
            next.is_none_or(|next| events.peek().is_some_and(|event| event.line <= next.line));
        if beside_event || at % count.div_ceil(BARS) == 0 {
            report.row(&[
                (DIM, &format!("{:>6}", at + 1)),
                (DIM, &report::local_time(request.time)),
                (PLAIN, &report::tokens(request.tokens())),
                (PLAIN, report::bar(request.tokens(), peak, 40).trim_end()),
            ]);
        }
    }
    events.for_each(|event| report.line(DOUBT, event_line(event)));
    if !session.problems.is_empty() {
        report.heading(facts::cli_warnings(session.problems.len()));
        for problem in session.problems.iter().take(MOST_PROBLEMS) {
            report.line(
                if problem.quiet { DIM } else { DOUBT },
                Text::fixed("  ") + facts::common_line(problem.line) + ": " + &problem.message,
            );
        }
    }
    report
}

fn event_line(event: &Event) -> Text {
    let size = |tokens: Option<u32>| tokens.map_or("?".into(), ctxscope_core::tokens);
    let what = Text::term("event", event.kind);
    Text::fixed("  ── ") + facts::cli_event(what, event.line, size(event.before), size(event.after))
}
