//! A project across its sessions.

facts! {
    overview_calm();
    overview_compacted(n: Count, all: Count);
    overview_heaviest(n: Count, all: Count, name: Words, size: Tokens);
    overview_lossy(n: Count, all: Count);
    overview_startup_grew(first: Tokens, latest: Tokens);
    overview_startup_heavy(size: Tokens);
    search_behind(cause: Words);
    search_held();
    search_nothing();
}
