//! A mistake on the command line, told in the user's language.

use std::error::Error as _;
use std::process::ExitCode;

use clap::error::{ContextKind, Error, ErrorKind};
use ctxscope_core::{Text, facts};

use crate::report;

const WRONG_USAGE: u8 = 2;

/// A request for help, or a rare mistake, is left to the parser.
pub fn tell(error: &Error) -> ExitCode {
    let Some(mistake) = mistake(error) else { error.exit() };
    let similar = [ContextKind::SuggestedSubcommand, ContextKind::SuggestedArg];
    report::warn(Text::sentences([
        Some(mistake),
        error.source().and_then(|cause| cause.downcast_ref()).map(ctxscope_core::Error::text),
        detail(error, ContextKind::ValidValue).map(facts::usage_choices),
        similar.into_iter().find_map(|kind| detail(error, kind)).map(facts::usage_similar),
        Some(facts::usage_see_help()),
    ]));
    WRONG_USAGE.into()
}

fn mistake(error: &Error) -> Option<Text> {
    let flag = detail(error, ContextKind::InvalidArg);
    #[expect(clippy::wildcard_enum_match_arm, reason = "clap's list of kinds is open")]
    Some(match error.kind() {
        ErrorKind::InvalidSubcommand => {
            facts::usage_unknown(detail(error, ContextKind::InvalidSubcommand)?)
        }
        ErrorKind::UnknownArgument => facts::usage_unknown(flag?),
        ErrorKind::MissingRequiredArgument => facts::usage_missing(flag?),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            match detail(error, ContextKind::InvalidValue) {
                Some(value) => facts::usage_bad_value(value, flag?),
                None => facts::usage_missing(flag?),
            }
        }
        ErrorKind::ArgumentConflict => {
            facts::usage_conflict(flag?, detail(error, ContextKind::PriorArg)?)
        }
        _ => return None,
    })
}

fn detail(error: &Error, kind: ContextKind) -> Option<String> {
    error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty())
}
