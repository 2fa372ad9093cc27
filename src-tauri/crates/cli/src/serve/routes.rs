//! The page's files, the service's requests, and its events.

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{self, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use ctxscope_page::Page;
use ctxscope_service::{Code, Event, Fault, Service};
use tokio::sync::broadcast;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::BroadcastStream;

use super::guard::{Token, guard};

/// A page that falls further behind is cut off; it connects again and asks for everything anew.
const MOST_WAITING: usize = 1024;

pub fn router(service: Arc<Service>, events: Receiver<Event>, token: Token) -> Router {
    let pages = broadcast::Sender::new(MOST_WAITING);
    let teller = pages.clone();
    std::thread::spawn(move || {
        events
            .iter()
            .flat_map(|event| serde_json::to_string(&event))
            .for_each(|json| _ = teller.send(json))
    });
    let below = |path| format!("{}{path}", token.prefix());
    Router::new()
        .route(&below(""), get(|| file(Path("index.html".into()))))
        .route(&below("{*path}"), get(file))
        .route(&below("call/{name}"), post(call).with_state(service))
        .route(&below("events"), get(listen).with_state(pages))
        .layer(axum::middleware::from_fn_with_state(token.clone(), guard))
}

async fn file(Path(path): Path<String>) -> Response {
    match Page::get(&path) {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype())], file.data).into_response()
        }
        None => (StatusCode::NOT_FOUND, "There is no such file.").into_response(),
    }
}

async fn call(
    State(service): State<Arc<Service>>,
    Path(name): Path<String>,
    arguments: String,
) -> impl IntoResponse {
    let answer = tokio::task::spawn_blocking(move || service.call(&name, &arguments)).await;
    let (status, json) = match answer.map_err(Fault::bug).flatten() {
        Ok(reply) => (StatusCode::OK, reply),
        Err(fault) => {
            let status = match fault.code {
                Code::BadRequest => StatusCode::BAD_REQUEST,
                Code::Refused => StatusCode::FORBIDDEN,
                Code::NotFound => StatusCode::NOT_FOUND,
                Code::File | Code::Stale | Code::Unusable => StatusCode::CONFLICT,
                Code::Bug => StatusCode::INTERNAL_SERVER_ERROR,
            };
            (status, serde_json::to_string(&fault).unwrap_or_default())
        }
    };
    (status, [(header::CONTENT_TYPE, "application/json")], json)
}

async fn listen(State(pages): State<broadcast::Sender<String>>) -> impl IntoResponse {
    let events = BroadcastStream::new(pages.subscribe());
    let hello = tokio_stream::once(Ok(sse::Event::default().comment("")));
    Sse::new(hello.chain(events.map(|json| json.map(|json| sse::Event::default().data(json)))))
}
