//! `ctxscope guard`

use anyhow::{Context as _, Result, bail};
use ctxscope_core::guards::{Guard, Target, UserRule};
use ctxscope_core::rules::{self, GuardChange, PastCall};
use ctxscope_core::settings::Scope;
use ctxscope_core::{Text, facts};

use crate::args::{GuardCommand, Guarded};
use crate::environment::Environment;
use crate::json::guards as json;
use crate::language::{locale, say};
use crate::report::{self, Answer, BAD, BOLD, DIM, GOOD, PLAIN, Report};

fn guard(Guarded { what, agent, project }: Guarded, asks: bool, reason: String) -> Result<Guard> {
    let target = (what.command.map(Target::Command))
        .or(what.edit.map(Target::Edit))
        .or(what.read.map(Target::Read));
    Ok(Guard {
        agent,
        project: project.project,
        target: target.with_context(|| say(facts::cli_guard_target()))?,
        asks,
        reason,
    })
}

fn effect(asks: bool) -> Text {
    if asks { facts::guard_asks() } else { facts::guard_refuses() }
}

fn past_calls(
    environment: &Environment,
    guard: &Guard,
    report: &mut Report,
) -> Result<Vec<PastCall>> {
    let calls = rules::past_calls(environment.user(), &Scope::folder(&guard.project), guard)?;
    report.line(BOLD, facts::guard_past(calls.len()));
    for call in &calls {
        report.row(&[
            (PLAIN, &call.text),
            (DIM, &format!("{}:{}", call.session.path.display(), call.line)),
        ]);
    }
    Ok(calls)
}

pub fn run(environment: &Environment, command: GuardCommand) -> Result<Answer> {
    let (places, mut report) = (&environment.places, Report::default());
    match command {
        GuardCommand::Add { guarded, ask, reason, yes } => {
            let program = std::env::current_exe().with_context(|| say(facts::cli_no_program()))?;
            let change =
                GuardChange::adding(places, guard(guarded, ask, reason)?, &program, locale())?;
            past_calls(environment, &change.guard, &mut report)?;
            make(environment, &change, report, yes)
        }
        GuardCommand::Remove { id, project, yes } => {
            make(environment, &GuardChange::removing(places, &project.project, &id)?, report, yes)
        }
        GuardCommand::Try(guarded) => {
            let calls =
                past_calls(environment, &guard(guarded, false, String::new())?, &mut report)?;
            let call = |call: PastCall| json::PastCall {
                path: call.session.path.display().to_string(),
                line: call.line,
                text: call.text,
            };
            Answer::new(json::PastCalls { calls: calls.into_iter().map(call).collect() }, report)
        }
        GuardCommand::List(project) => {
            let list = rules::guard_list(places, &project.project)?;
            let mut guards = Vec::new();
            for one in list.guards {
                let (kind, pattern) = match one.guard.target {
                    Target::Command(words) => ("command", words),
                    Target::Edit(glob) => ("edit", glob),
                    Target::Read(glob) => ("read", glob),
                };
                let what = format!("{}: {kind} {pattern}", say(effect(one.guard.asks)));
                report.row(&[
                    (BOLD, &one.id),
                    (PLAIN, &what),
                    (DIM, &one.guard.agent),
                    (
                        BAD,
                        &say((!one.is_in_force).then(facts::guard_not_working).unwrap_or_default()),
                    ),
                ]);
                guards.push(json::Guard {
                    id: one.id,
                    agent: one.guard.agent,
                    kind,
                    pattern,
                    ask: one.guard.asks,
                    reason: one.guard.reason,
                    in_force: one.is_in_force,
                });
            }
            if guards.is_empty() {
                report.line(PLAIN, facts::cli_no_guards());
            }
            for UserRule { asks, text: rule, file } in list.others {
                report.line(
                    DIM,
                    Text::join([effect(asks) + ": " + rule, facts::guard_own(&file)], " · "),
                );
            }
            Answer::new(json::Guards { guards }, report)
        }
    }
}

fn make(
    environment: &Environment,
    change: &GuardChange,
    mut preview: Report,
    yes: bool,
) -> Result<Answer> {
    change.path.iter().for_each(|path| preview.line(BOLD, path.to_string_lossy()));
    change
        .lines
        .iter()
        .for_each(|line| preview.line(if line.starts_with('+') { GOOD } else { BAD }, line));
    change.limits.iter().for_each(|limit| preview.line(PLAIN, limit));
    preview.show_on_stderr();
    if !yes && !report::agrees(facts::cli_change()) {
        bail!(say(facts::cli_not_changed()));
    }
    let mut report = Report::default();
    report.line(
        PLAIN,
        change
            .apply(&environment.places)?
            .map_or(facts::common_done(), |backup| facts::common_done_with_copy(&backup)),
    );
    Answer::new(json::GuardId { id: change.guard.id() }, report)
}
