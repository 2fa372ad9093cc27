//! Any bytes as a transcript, through every view of it. Nothing may panic, and tiles must add up.
#![no_main]

use ctxscope_core::Analysis;
use ctxscope_core::settings::Settings;
use ctxscope_core::survival::{self, Marks, NoteWish};
use ctxscope_core::transcript::Session;
use ctxscope_core::window::Moment;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    let Ok(session) = Session::open(file.path()) else { return };
    let (analysis, settings) = (Analysis::new(session), Settings::default());
    analysis.timeline(&settings);
    for (index, request) in analysis.session.requests.iter().enumerate() {
        assert_eq!(analysis.window(index).unwrap().tokens, request.tokens());
    }
    for index in 0..analysis.session.compactions.len() {
        survival::words(&analysis, index, &Marks::default()).unwrap();
    }
    survival::note(&analysis, &NoteWish::default(), &Marks::default()).unwrap();
    survival::handover(&analysis, &Marks::default());
    analysis.costs(&settings);
    analysis.checkup(&settings, &[]);
    survival::knows(&analysis, "main", Moment::Now).unwrap();
});
