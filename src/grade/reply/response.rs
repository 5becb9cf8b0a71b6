//! Rule 1: a structured reply is read from a list of known fields.
//!
//! Only the model's visible text and the arguments of its own tool calls count. A prompt, a tool's
//! result or an error's message may quote an answer too, so no other field is looked at.

use std::borrow::Cow;

use crate::grade::grammar::{self, Reason};
use crate::input::{json_elements, json_members, value_text};
use crate::message::excerpt;

/// Each level is parsed again, so the limit keeps the time linear.
const DEEPEST: usize = 12;

const ASSISTANTS: [&str; 4] = ["assistant", "model", "ai", "gpt"];

// The keys that lead from a response to its message or its text. The first that is there is taken.

/// Each holds a list, which must have one sample: OpenAI's, Gemini's, LangChain's and vLLM's.
const SAMPLE_KEYS: [&str; 4] = ["choices", "candidates", "generations", "outputs"];
const CONVERSATION_KEYS: [&str; 3] = ["messages", "conversation", "conversations"];
const CONTENT_KEYS: [&str; 12] = [
    "output",         // OpenAI's Responses, Bedrock's Converse
    "message",        // a choice, Ollama's chat
    "response",       // Ollama's generate, a line of OpenAI's or Gemini's batches
    "body",           // within that line
    "result",         // a line of Anthropic's batches
    "data",           // LangChain's `messages_to_dict`
    "kwargs",         // LangChain's `dumpd`
    "content",        // a message
    "parts",          // Gemini's message
    "value",          // ShareGPT's message
    "generated_text", // Hugging Face
    "text",           // a choice of OpenAI's older completions
];

/// The keys that say why the model stopped. The first that is there counts.
const STOP_KEYS: [&str; 6] =
    ["finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason", "status"];
/// With any other reason, the reply is cut off, filtered or failed.
#[rustfmt::skip]
const COMPLETE: [&str; 11] = [
    "stop", "end_turn", "stop_sequence", "tool_calls", "tool_use", "function_call", "eos_token",
    "complete", "completed", "success", "ok",
];

/// An answer as it was handed in.
#[derive(Clone, Copy)]
pub(in crate::grade) enum Reply<'a> {
    Text(&'a str),
    /// A JSON value, as it is written.
    Json(&'a str),
}

/// What the model said.
pub(super) enum Visible<'a> {
    Prose(Cow<'a, str>),
    /// JSON, or a list or a dict as Python prints it.
    Data(Cow<'a, str>),
}

impl<'a> Reply<'a> {
    /// Its text with any escapes left in. pandas writes `NaN` for no value.
    pub(in crate::grade) fn bare(self) -> &'a str {
        match self {
            Self::Json("null" | "\"NaN\"") => "",
            Self::Json(value) => {
                value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
            }
            Self::Text(text) => text,
        }
    }

    pub(in crate::grade) fn is_empty(self) -> bool {
        self.bare().trim_start().is_empty()
    }

    /// Opens any response or message, down to what the model said.
    pub(super) fn visible(self) -> Result<Visible<'a>, Reason> {
        let mut text = match self {
            _ if self.is_empty() => "".into(),
            Self::Text(text) => text.into(),
            Self::Json(value) => {
                unescape_quickly(value).map_or_else(|| value_text(value), Cow::Owned)
            }
        };
        // A string may hold a response as JSON, whose text may be JSON in turn.
        for _ in 0..DEEPEST {
            if is_a_printed_object(&text) {
                return Err("it is a printed Python object; save the response as JSON".into());
            } else if !is_data(&text) {
                return Ok(Visible::Prose(text));
            }
            match said(text.trim(), 0)? {
                Some(inner) => text = inner.into(),
                None => break,
            }
        }
        Ok(Visible::Data(text))
    }
}

/// The text of a JSON string whose escapes are only line ends, quotes and backslashes.
///
/// The reader has checked the string already. To parse it again with serde_json would take longer
/// than all the rest of a long reply's grading.
fn unescape_quickly(json: &str) -> Option<String> {
    let inside = json.strip_prefix('"')?.strip_suffix('"')?;
    let mut text = String::with_capacity(inside.len());
    let mut copied = 0;
    for at in memchr::memchr_iter(b'\\', inside.as_bytes()) {
        // The second of two backslashes has been taken with the first.
        if at < copied {
            continue;
        }
        text.push_str(&inside[copied..at]);
        text.push(match inside.as_bytes().get(at + 1)? {
            b'n' => '\n',
            b'"' => '"',
            b'\\' => '\\',
            _ => return None,
        });
        copied = at + 2;
    }
    Some(text + &inside[copied..])
}

/// Whether all of a text is one array or object that has strings in it.
fn is_data(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{'])
        && grammar::leading_json(text).is_some_and(|json| text[json.end..].trim().is_empty())
}

/// `AIMessage(content='…')`, `[Choice(index=0, …)]` or `content='…' id=None`.
fn is_a_printed_object(text: &str) -> bool {
    fn after_name(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_')
    }
    let text = text.trim_start().trim_start_matches('[');
    let rest = after_name(text);
    if rest.len() == text.len() {
        return false;
    }
    if let Some(fields) = rest.strip_prefix('(') {
        return after_name(fields.trim_start()).starts_with('=');
    }
    // With no class name, it takes two fields to tell it from `moves=DRR`.
    let first_line = rest.strip_prefix('=').and_then(|value| value.lines().next());
    first_line.is_some_and(|line| line.contains('='))
}

/// A JSON object, whose values are as they are written.
struct Object<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Object<'a> {
    fn of(json: &'a str) -> Option<Self> {
        json.starts_with('{').then(|| json_members(json)).flatten().map(Self)
    }

    /// The value under a key, unless it is null.
    fn get(&self, wanted: &str) -> Option<&'a str> {
        let member = self.0.iter().find(|(key, _)| key.trim_matches('"') == wanted);
        member.map(|&(_, value)| value).filter(|&value| value != "null")
    }

    fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.get(key).map(value_text)
    }

    fn child(&self, key: &str) -> Option<Self> {
        Self::of(self.get(key)?)
    }

    /// Who speaks, if it is a message. LangChain gives the role as `type`, and ShareGPT as `from`.
    fn role(&self) -> Option<String> {
        let is_a_role = |name: &Cow<'_, str>| matches!(&**name, "ai" | "human" | "system" | "tool");
        let by_type = || self.text("type").filter(is_a_role);
        let by_sender = || self.text("from").filter(|_| self.get("value").is_some());
        self.text("role").or_else(by_type).or_else(by_sender).map(|role| role.to_lowercase())
    }

    /// Refuses a response that says that it failed or was cut off.
    fn check_is_complete(&self) -> Result<(), Reason> {
        let stop = STOP_KEYS.iter().find_map(|key| Some((key, self.text(key)?)));
        if let Some((key, reason)) = stop
            && !COMPLETE.iter().any(|complete| reason.eq_ignore_ascii_case(complete))
        {
            return Err(
                format!("the response is not complete: its {key} is {}", excerpt(&reason)).into()
            );
        }
        let is_failure = |kind: Cow<'_, str>| matches!(&*kind, "error" | "errored" | "refusal");
        let is_set = |key| self.text(key).is_some_and(|value| !matches!(&*value, "" | "false"));
        let has_failed = is_set("error")
            || is_set("refusal")
            || self.text("type").is_some_and(is_failure)
            || self.get("status_code").is_some_and(|code| code != "200");
        let is_chunk =
            |key| self.text(key).is_some_and(|kind| kind.to_lowercase().ends_with("chunk"));
        if has_failed {
            return Err("the response reports an error or a refusal".into());
        }
        if self.get("done") == Some("false") || is_chunk("object") || is_chunk("type") {
            return Err("the response is only a part of a stream".into());
        }
        // LangChain keeps the provider's own fields in these.
        let metadata = ["response_metadata", "generation_info"].map(|key| self.child(key));
        metadata.iter().flatten().try_for_each(Self::check_is_complete)
    }

    /// The arguments, if it is a call of a tool, as each vendor writes one.
    fn arguments(&self) -> Option<Cow<'a, str>> {
        let nested = ["function", "function_call", "functionCall", "toolUse"];
        let call = nested.iter().find_map(|key| self.child(key));
        let is_a_call = match self.text("type") {
            _ if call.is_some() => true,
            Some(kind) => matches!(&*kind, "tool_use" | "function_call" | "tool_call"),
            None => self.get("args").is_some(),
        };
        let call = call.as_ref().unwrap_or(self);
        ["arguments", "args", "input"].iter().find_map(|key| call.text(key)).filter(|_| is_a_call)
    }

    /// The text, if it is a part of a message that the user is shown.
    fn visible_text(&self) -> Option<Cow<'a, str>> {
        let is_text = self.text("type").is_none_or(|kind| matches!(&*kind, "text" | "output_text"));
        self.text("text").filter(|_| is_text && self.get("thought") != Some("true"))
    }
}

/// What the model said in some JSON, or `None` if that is no response, message or list of one reply.
fn said(json: &str, depth: usize) -> Result<Option<String>, Reason> {
    if depth > DEEPEST {
        Err("the response is nested too deeply".into())
    } else if json.starts_with('"') {
        Ok(Some(value_text(json).into()))
    } else if let Some(object) = Object::of(json) {
        said_in_object(&object, depth)
    } else if let Some(elements) = json_elements(json) {
        said_in_list(&elements, depth)
    } else {
        Ok(None)
    }
}

/// A message, or a response that holds one.
fn said_in_object(object: &Object<'_>, depth: usize) -> Result<Option<String>, Reason> {
    let mut keys = SAMPLE_KEYS.into_iter().chain(CONVERSATION_KEYS).chain(CONTENT_KEYS);
    let wrapped = keys.find_map(|key| Some((key, object.get(key)?)));
    match object.role() {
        Some(role) if ASSISTANTS.contains(&role.as_str()) => {}
        Some(_) => return Err("the last message is not the assistant's".into()),
        None if is_a_response(object, wrapped) => {}
        None => return Ok(None),
    }
    object.check_is_complete()?;

    let mut text = String::new();
    if let Some((key, inner)) = wrapped {
        let has_several = || json_elements(inner).is_some_and(|samples| samples.len() > 1);
        if SAMPLE_KEYS.contains(&key) && has_several() {
            let advice = format!("name one by a path, such as {key}.0");
            return Err(format!("the response has several {key}: {advice}").into());
        }
        text = said(inner, depth + 1)?.unwrap_or_else(|| inner.into());
    }
    let calls = object.get("tool_calls").and_then(json_elements).unwrap_or_default();
    let calls = calls.into_iter().filter_map(Object::of).filter_map(|call| call.arguments());
    for arguments in calls.chain(object.arguments()) {
        add_paragraph(&mut text, &arguments);
    }
    Ok(Some(text))
}

/// Tells a response from an answer such as `{"moves": "DRR", "message": "Solved!"}`. `wrapped` is
/// its key and value that may lead to a message.
fn is_a_response(object: &Object<'_>, wrapped: Option<(&str, &str)>) -> bool {
    let has_messages =
        wrapped.is_some_and(|(key, inner)| !CONTENT_KEYS.contains(&key) && inner.contains('{'));
    let has_an_answer = object.0.iter().any(|(key, _)| grammar::is_answer_key(key));
    // Beside a conversation, an `answer` is more likely the answer key than the model's.
    has_messages || !has_an_answer && (wrapped.is_some() || object.get("error").is_some())
}

/// A conversation, the parts of a message, or a list of one reply.
fn said_in_list(elements: &[&str], depth: usize) -> Result<Option<String>, Reason> {
    let objects: Vec<_> = elements.iter().filter_map(|element| Object::of(element)).collect();
    let is_part = |part: &Object<'_>| {
        let has_content = ["type", "text"].iter().any(|key| part.get(key).is_some());
        has_content && part.get("message").is_none() || part.arguments().is_some()
    };
    match (elements, objects.last()) {
        (_, Some(last)) if last.role().is_some() => said_in_object(last, depth + 1),
        _ if objects.iter().any(is_part) => said_in_parts(&objects, depth).map(Some),
        ([only], _) => said(only, depth + 1),
        ([], _) if depth > 0 => Ok(Some(String::new())),
        _ => Ok(None),
    }
}

/// Joins the visible parts of a message. A part may be a whole message, as in OpenAI's Responses.
fn said_in_parts(parts: &[Object<'_>], depth: usize) -> Result<String, Reason> {
    let mut text = String::new();
    for part in parts {
        if part.role().is_some() {
            text = said_in_object(part, depth + 1)?.unwrap_or_default();
        } else if let Some(more) = part.visible_text() {
            part.check_is_complete()?;
            text += &more;
        } else if let Some(arguments) = part.arguments() {
            add_paragraph(&mut text, &arguments);
        } else if part.get("refusal").is_some() {
            part.check_is_complete()?;
        }
    }
    Ok(text)
}

fn add_paragraph(text: &mut String, paragraph: &str) {
    if !text.is_empty() {
        text.push_str("\n\n");
    }
    text.push_str(paragraph);
}
