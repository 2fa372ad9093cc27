//! Any bytes as any agent's transcript, through every view of it. Nothing may panic, and tiles must add up.
#![no_main]

use ctxscope_core::window::Moment;
use ctxscope_core::{Analysis, Places, User, checkup};
use ctxscope_core::{fates, notes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let user = User::load(&Places::under(&file.path().with_extension("home")));
    let Ok(analysis) = Analysis::open(&file.path().into(), &user) else { return };
    analysis.timeline();
    analysis.subagents();
    for (index, request) in analysis.session.requests.iter().enumerate() {
        assert_eq!(analysis.window(index).unwrap().tokens, request.tokens());
    }
    for index in 0..analysis.session.compactions.len() {
        fates::words(&analysis, index).unwrap();
    }
    notes::note(&analysis, None).unwrap();
    notes::handover(&analysis);
    checkup::costs(&analysis);
    checkup::checkup(&analysis, &[]);
    fates::knows(&analysis, "main", Moment::Now).unwrap();
});
