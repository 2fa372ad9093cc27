//! Reports.

facts! {
    export_items();
    export_largest();
    export_routes();
    export_sizes_only_notice();
}
