//! Writes a Claude Code transcript from a few words. The sample session and the tests use it.
//!
//! ```
//! use ctxscope_core::sample::Script;
//!
//! let jsonl = Script::new().prompt("Fix the form.").run("npm test", "1 failing").reply("Done.").jsonl();
//! assert_eq!(jsonl.lines().count(), 4);
//! ```

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::Result;
use crate::transcript::Millis;

/// What the imagined client sends without recording it.
pub const STARTUP_TOKENS: u32 = 17_000;

#[derive(Clone)]
pub struct Script {
    records: Vec<Value>,
    /// The last record on the chain, and the window's size after it.
    head: Head,
    before_prompts: Vec<Head>,
    cwd: String,
    model: String,
    version: String,
    clock: Millis,
}

#[derive(Clone)]
struct Head {
    uuid: Value,
    tokens: u32,
}

/// What the imagined API bills for a text.
pub fn tokens(text: &str) -> u32 {
    (f64::from(crate::tokenizer::count(text)) * 1.17) as u32 + 4
}

impl Default for Script {
    fn default() -> Self {
        Self::new()
    }
}

impl Script {
    pub fn new() -> Self {
        Self {
            records: Vec::new(),
            head: Head { uuid: Value::Null, tokens: STARTUP_TOKENS },
            before_prompts: Vec::new(),
            cwd: "/work/shop".into(),
            model: "claude-opus-4-6".into(),
            version: "2.1.220".into(),
            clock: 1_793_610_000_000,
        }
    }

    pub fn cwd(self, cwd: impl AsRef<Path>) -> Self {
        Self { cwd: cwd.as_ref().to_string_lossy().into(), ..self }
    }

    pub fn model(self, model: &str) -> Self {
        Self { model: model.into(), ..self }
    }

    pub fn version(self, version: &str) -> Self {
        Self { version: version.into(), ..self }
    }

    pub fn at(self, clock: Millis) -> Self {
        Self { clock, ..self }
    }

    pub fn wait(self, minutes: i64) -> Self {
        Self { clock: self.clock + minutes * 60_000, ..self }
    }

    /// Changes the bill with no record of why.
    pub fn unrecorded(mut self, tokens: i32) -> Self {
        self.head.tokens = self.head.tokens.saturating_add_signed(tokens);
        self
    }

    /// Any record, put on the chain. Fields that it has are kept.
    pub fn record(mut self, mut record: Value) -> Self {
        self.clock += 20_000;
        let common = json!({
            "uuid": format!("u{}", self.records.len() + 1),
            "parentUuid": self.head.uuid,
            "isSidechain": false,
            "sessionId": "session",
            "cwd": self.cwd,
            "gitBranch": "main",
            "version": self.version,
            "timestamp": jiff::Timestamp::from_millisecond(self.clock).unwrap_or_default().to_string(),
        });
        for (key, value) in common.as_object().into_iter().flatten() {
            if record.get(key).is_none() {
                record[key] = value.clone();
            }
        }
        self.head.uuid = record["uuid"].clone();
        self.aside(record)
    }

    /// A record as it is, off the chain.
    pub fn aside(mut self, record: Value) -> Self {
        self.records.push(record);
        self
    }

    /// Changes the record on a line.
    pub fn change(mut self, line: usize, change: impl FnOnce(&mut Value)) -> Self {
        change(&mut self.records[line - 1]);
        self
    }

    fn sent(mut self, record: Value, text: &str) -> Self {
        self.head.tokens += tokens(text);
        self.record(record)
    }

    pub fn prompt(mut self, text: &str) -> Self {
        self.before_prompts.push(self.head.clone());
        self.sent(json!({ "type": "user", "message": { "role": "user", "content": text } }), text)
    }

    /// Goes back to before the last `prompts` prompts.
    pub fn rewind(mut self, prompts: usize) -> Self {
        self.head = self
            .before_prompts
            .drain(self.before_prompts.len() - prompts..)
            .next()
            .unwrap_or(self.head);
        self
    }

    /// One request, and its reply on one line for each block.
    pub fn blocks(mut self, blocks: &[Value]) -> Self {
        let output: u32 = blocks
            .iter()
            .map(|block| match block["text"].as_str().or(block["thinking"].as_str()) {
                Some(text) => tokens(text),
                None => tokens(&block["input"].to_string()) + 50,
            })
            .sum();
        let written = self.head.tokens.min(900);
        let usage = json!({
            "input_tokens": 0,
            "cache_creation_input_tokens": written,
            "cache_read_input_tokens": self.head.tokens - written,
            "output_tokens": output,
        });
        let id = format!("msg_{}", self.records.len() + 1);
        for block in blocks {
            let message = json!({
                "id": id, "role": "assistant", "model": self.model, "content": [block], "stop_reason": "end_turn", "usage": usage,
            });
            self = self.record(json!({ "type": "assistant", "message": message }));
        }
        self.head.tokens += output;
        self
    }

    pub fn reply(self, text: &str) -> Self {
        self.blocks(&[json!({ "type": "text", "text": text })])
    }

    pub fn think(self, thought: &str, text: &str) -> Self {
        self.blocks(&[
            json!({ "type": "thinking", "thinking": thought }),
            json!({ "type": "text", "text": text }),
        ])
    }

    pub fn tool(self, name: &str, input: Value, result: &str) -> Self {
        let id = format!("call_{}", self.records.len() + 1);
        self.blocks(&[json!({ "type": "tool_use", "id": id, "name": name, "input": input })])
            .result(&id, result)
    }

    pub fn result(self, call: &str, text: &str) -> Self {
        let content = json!([{ "type": "tool_result", "tool_use_id": call, "content": text }]);
        self.sent(
            json!({ "type": "user", "message": { "role": "user", "content": content } }),
            text,
        )
    }

    /// A call that starts the subagent with this id, and its report.
    pub(super) fn subagent(self, id: &str, input: Value, report: &str) -> Self {
        let script = self.tool("Agent", input, report);
        let line = script.records.len();
        script.change(line, |record| record["toolUseResult"] = json!({ "agentId": id }))
    }

    /// Marks the last tool result as an error.
    pub fn failed(self) -> Self {
        let line = self.records.len();
        self.change(line, |record| record["message"]["content"][0]["is_error"] = true.into())
    }

    pub(super) fn path(&self, path: &str) -> String {
        format!("{}/{path}", self.cwd)
    }

    pub fn read(self, path: &str, text: &str) -> Self {
        let input = json!({ "file_path": self.path(path) });
        self.tool("Read", input, text)
    }

    pub fn edit(self, path: &str, old: &str, new: &str) -> Self {
        let input = json!({ "file_path": self.path(path), "old_string": old, "new_string": new });
        self.tool("Edit", input, "The file has been updated.")
    }

    pub fn run(self, command: &str, output: &str) -> Self {
        self.tool("Bash", json!({ "command": command }), output)
    }

    /// An attachment as data only, the way client 2.1.220 writes it.
    pub fn attach(self, attachment: Value) -> Self {
        let text = attachment.to_string();
        self.sent(json!({ "type": "attachment", "attachment": attachment }), &text)
    }

    /// An attachment with its text as sent, the way later clients write it.
    pub fn rendered(self, attachment: Value, text: &str) -> Self {
        self.sent(json!({ "type": "attachment", "attachment": attachment, "rendered": [{ "content": text }] }), text)
    }

    /// Start-up memory, as later clients record it.
    pub fn memory(self, path: &str, text: &str) -> Self {
        let path = self.path(path);
        let data = json!({ "type": "instructions", "files": [{ "path": path, "content": text }] });
        self.rendered(data, &format!("Contents of {path}:\n\n{text}"))
    }

    pub fn put_back(self, path: &str, text: &str) -> Self {
        let data = json!({ "type": "file", "filename": self.path(path), "content": { "file": { "content": text } } });
        match self.version.as_str() {
            "2.1.220" => self.attach(data),
            _ => self.rendered(data, text),
        }
    }

    pub fn compact(self, summary: &str) -> Self {
        self.compact_keeping(summary, &[])
    }

    /// An automatic compaction that keeps the records on these lines word for word.
    pub fn compact_keeping(mut self, summary: &str, lines: &[usize]) -> Self {
        let kept: Vec<&Value> = lines.iter().map(|line| &self.records[line - 1]).collect();
        let boundary = json!({
            "type": "system",
            "subtype": "compact_boundary",
            "parentUuid": null,
            "logicalParentUuid": self.head.uuid,
            "compactMetadata": {
                "trigger": "auto",
                "preTokens": self.head.tokens,
                "preservedMessages": {
                    "anchorUuid": format!("u{}", self.records.len() + 2),
                    "uuids": kept.iter().map(|record| &record["uuid"]).collect::<Vec<_>>(),
                },
            },
        });
        let kept_tokens: u32 =
            kept.iter().map(|record| tokens(&record["message"]["content"].to_string())).sum();
        self.head.tokens = STARTUP_TOKENS + kept_tokens;
        let message = json!({ "role": "user", "content": summary });
        self.record(boundary)
            .sent(json!({ "type": "user", "isCompactSummary": true, "message": message }), summary)
    }

    pub fn jsonl(&self) -> String {
        self.records.iter().map(|record| format!("{record}\n")).collect()
    }

    /// Where the client would write the transcript, below a config folder.
    pub(super) fn file(&self, config: &Path, id: &str) -> PathBuf {
        let folder = crate::agents::claude::folder_name(&self.cwd);
        config.join("projects").join(folder).join(format!("{id}.jsonl"))
    }

    pub fn save(&self, config: &Path, id: &str) -> Result<PathBuf> {
        let path = self.file(config, id);
        crate::store::write_atomically(&path, self.jsonl().as_bytes())?;
        Ok(path)
    }
}
