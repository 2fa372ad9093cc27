//! `ctxscope mcp`. The tools' names and arguments are a public interface.

use std::io::Write;

use anyhow::Result;
use ctxscope_core::hook::Part;
use ctxscope_core::{Error, Masked, Places, agents, recall};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt};

use crate::report::Answer;

struct Server(Places);

#[derive(Deserialize)]
#[serde(tag = "name", content = "arguments", rename_all = "lowercase")]
enum Call {
    Recall { query: String },
    Read { id: String, page: Option<usize> },
}

pub fn run(places: Places) -> Result<Answer> {
    Part::Server.note_run(&places, agents::ALL[0]);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let ((input, output), (valid, passed)) =
            (rmcp::transport::stdio(), tokio::io::duplex(1 << 16));
        tokio::spawn(pass_json(input, valid));
        Server(places).serve((passed, output)).await?.waiting().await?;
        Ok(Answer::given())
    })
}

/// The protocol wants an error for a line that is not JSON, and the library passes over it in silence.
async fn pass_json(
    input: tokio::io::Stdin,
    mut valid: tokio::io::DuplexStream,
) -> std::io::Result<()> {
    let mut lines = tokio::io::BufReader::new(input).split(b'\n');
    while let Some(line) = lines.next_segment().await? {
        match serde_json::from_slice::<serde::de::IgnoredAny>(&line) {
            Ok(_) => valid.write_all(&[&line[..], b"\n"].concat()).await?,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) => {
                let error = ErrorData::parse_error(error.to_string(), None);
                writeln!(
                    std::io::stdout(),
                    "{}",
                    json!({ "jsonrpc": "2.0", "id": null, "error": error })
                )?;
            }
        }
    }
    Ok(())
}

/// Every window pays for these words, so they are few.
fn tools() -> Vec<Tool> {
    let tool = |name, description, properties: Value, required: &str| {
        let schema = json!({ "type": "object", "properties": properties, "required": [required] });
        Tool::new(name, description, rmcp::model::object(schema))
            .annotate(ToolAnnotations::new().read_only(true).open_world(false))
    };
    let text = || json!({ "type": "string" });
    vec![
        tool(
            "recall",
            "Search what compaction dropped from this session: messages and tool output. Give a few keywords.",
            json!({ "query": text() }),
            "query",
        ),
        tool(
            "read",
            "Read a page of an item that recall found.",
            json!({ "id": text(), "page": { "type": "integer" } }),
            "id",
        ),
    ]
}

fn answer(places: &Places, meta: &Value, call: Value) -> ctxscope_core::Result<Masked> {
    let call = serde_json::from_value(call)
        .map_err(|error| Error::Unusable(format!("The call is not valid: {error}.").into()))?;
    let session = agents::open(&recall::caller(places, meta)?)?;
    match call {
        Call::Recall { query } => recall::recall(&session, &query),
        Call::Read { id, page } => recall::read(&session, &id, page.unwrap_or(1)),
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("ctxscope", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        if tools().iter().all(|tool| tool.name != request.name) {
            return Err(ErrorData::invalid_params(
                format!("There is no tool called {}.", request.name),
                None,
            ));
        }
        let meta = json!(context.meta);
        let (places, call) = (
            self.0.clone(),
            json!({ "name": request.name, "arguments": request.arguments.unwrap_or_default() }),
        );
        let answer = tokio::task::spawn_blocking(move || answer(&places, &meta, call)).await;
        Ok(CallToolResponse::Complete(
            match answer.map_err(|bug| ErrorData::internal_error(bug.to_string(), None))? {
                Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
                Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
            },
        ))
    }
}
