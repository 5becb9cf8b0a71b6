//! Finds what the model said in a reply that is data: chat messages, or an API's response.

use std::borrow::Cow;

use super::markers::is_answer_key;
use crate::grade::moves::objects;
use crate::input::{json_elements, json_members, value_text};

/// Each level is parsed again, so this keeps the time linear.
const DEEPEST: usize = 10;
const ASSISTANTS: [&str; 6] = ["assistant", "model", "ai", "gpt", "chatbot", "bot"];
const OTHERS: [&str; 6] = ["user", "human", "system", "developer", "tool", "function"];

/// The keys that lead to a reply's text. The first that has any is taken.
const WAYS_IN: [&str; 22] = [
    "choices",        // OpenAI's chat and text completions, and all that copy them
    "candidates",     // Gemini
    "output",         // OpenAI's responses, Bedrock's Converse, DashScope
    "outputs",        // vLLM
    "message",        // Ollama's chat, Cohere
    "messages",       // a conversation
    "conversation",   //
    "conversations",  // ShareGPT
    "response",       // Ollama's generate, OpenAI's batches
    "body",           //
    "result",         // Anthropic's batches
    "content",        // a message
    "parts",          //
    "value",          //
    "generated_text", // Hugging Face
    "completion",     //
    "output_text",    //
    "text",           // a part
    "data",           // LangChain's stored messages
    "tool_calls",     // a message with no text but its call's arguments
    "function",       //
    "arguments",      //
];
/// What shows that a text which is no JSON holds messages all the same.
#[rustfmt::skip]
const TRACES: &[&str] = &[
    "'role':", "\"role\":", "role='", "role=\"", "Message(", "'from': 'human'", "'type': 'thinking'",
    "\"type\": \"thinking\"", "ThinkingBlock(", "reasoning_content",
];

/// An answer as it was handed in.
#[derive(Clone, Copy)]
pub(in crate::grade) enum Reply<'a> {
    Text(&'a str),
    /// A JSON value, as it is written.
    Json(&'a str),
}

/// What the model said.
pub(in crate::grade) enum Body<'a> {
    Text(Cow<'a, str>),
    /// A JSON string with its quotes. It may be long, and only its end be needed.
    Escaped(&'a str),
}

impl<'a> Body<'a> {
    pub(in crate::grade) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            Self::Escaped(string) => value_text(string),
        }
    }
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

    /// Its last assistant message, or else all of it.
    pub(in crate::grade) fn body(self) -> Result<Body<'a>, String> {
        let (Self::Text(text) | Self::Json(text)) = self;
        match self {
            _ if self.is_empty() => return Ok(Body::Text("".into())),
            Self::Json(_) if text.strip_prefix('"').is_some_and(looks_like_data) => {
                return Ok(Body::Text(
                    Reply::Text(&value_text(text)).body()?.text().into_owned().into(),
                ));
            }
            Self::Json(_) if text.starts_with('"') => return Ok(Body::Escaped(text)),
            _ if !looks_like_data(text) => return Ok(Body::Text(text.into())),
            _ => {}
        }
        let Some(parts) = parts(text.trim(), false, 0)? else {
            let names_an_answer =
                || json_members(text).is_some_and(|members| has_answer_key(&members));
            if TRACES.iter().any(|trace| text.contains(trace)) && !names_an_answer() {
                return Err(
                    "it seems to be chat messages, and is no JSON in which a reply is known".into(),
                );
            }
            let is_escaped = matches!(self, Self::Json(_)) || text.contains('\\');
            let strings = json_elements(text)
                .filter(|all| is_escaped && all.iter().all(|one| one.starts_with('"')));
            let joined = |strings: Vec<_>| {
                strings.into_iter().map(value_text).collect::<Vec<_>>().join(" ").into()
            };
            return Ok(Body::Text(strings.map_or(text.into(), joined)));
        };
        match parts[..] {
            [] => Err("the messages have no text from the assistant".into()),
            [only] if only.starts_with('"') => Ok(Body::Escaped(only)),
            _ => Ok(Body::Text(parts.into_iter().map(value_text).collect::<String>().into())),
        }
    }
}

/// Whether it begins as JSON does, or as an object that Python has printed: `AIMessage(…`.
fn looks_like_data(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['[', '{'])
        || text.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('(')
}

/// Whether an object is the model's own answer in JSON.
fn has_answer_key(members: &[(&str, &str)]) -> bool {
    members.iter().any(|(key, _)| is_answer_key(key)) || objects::step(members).is_some()
}

/// Whether a message is the assistant's, or `None` for an object that is no message.
fn is_assistants(members: &[(&str, &str)]) -> Option<bool> {
    members.iter().find_map(|&(key, value)| {
        let is_role = matches!(key, "\"role\"" | "\"from\"" | "\"type\"" | "\"author\"");
        let role = is_role.then(|| value.trim_matches('"').to_lowercase())?;
        let is_assistant = ASSISTANTS.contains(&&*role);
        // A tool call has the type `function`.
        let is_other =
            OTHERS.contains(&&*role) && role != "function" || key == "\"role\"" && role != "null";
        (is_assistant || is_other).then_some(is_assistant)
    })
}

/// Beside these, an `answer` is more likely the truth than the model's.
fn holds_messages(&(key, value): &(&str, &str)) -> bool {
    let keys = ["messages", "conversation", "conversations", "choices", "candidates"];
    keys.contains(&key.trim_matches('"')) && value.contains('{')
}

fn is_thinking(&(key, value): &(&str, &str)) -> bool {
    match key {
        "\"type\"" => value.contains("thinking") || value.contains("reasoning"),
        "\"thought\"" => value == "true",
        "\"channel\"" => value == "\"analysis\"",
        _ => false,
    }
}

/// The pieces of the assistant's text in a JSON value, or `None` if it holds no message.
fn parts(value: &str, is_content: bool, depth: usize) -> Result<Option<Vec<&str>>, String> {
    if depth > DEEPEST {
        return Ok(None);
    } else if value.starts_with('"') {
        return Ok(is_content.then(|| Vec::from_iter((value != "\"\"").then_some(value))));
    } else if let Some(elements) = value.starts_with('[').then(|| json_elements(value)).flatten() {
        return parts_of_list(elements, depth);
    }
    let Some(members) = json_members(value) else { return Ok(None) };
    let role = is_assistants(&members);
    if role == Some(false) || members.iter().any(is_thinking) {
        return Ok(Some(Vec::new()));
    } else if role.is_none() && has_answer_key(&members) && !members.iter().any(holds_messages) {
        return Ok(is_content.then(|| vec![value]));
    }
    let mut found = role.map(|_| Vec::new());
    // Elsewhere, `input` is the prompt.
    let is_tool_use = members.contains(&("\"type\"", "\"tool_use\""));
    for way in WAYS_IN.into_iter().chain(is_tool_use.then_some("input")) {
        let Some(&(_, inner)) = members.iter().find(|(key, _)| key.trim_matches('"') == way) else {
            continue;
        };
        if matches!(way, "choices" | "candidates" | "outputs")
            && json_elements(inner).is_some_and(|all| all.len() > 1)
        {
            return Err(format!(
                "the response has several {way}: name one by a path, such as {way}.0"
            ));
        }
        // An error's `message` is no reply.
        match parts(
            inner,
            role.is_some() || !matches!(way, "message" | "result" | "data"),
            depth + 1,
        )? {
            Some(parts) if !parts.is_empty() => return Ok(Some(parts)),
            none => found = found.or(none),
        }
    }
    Ok(found)
}

/// A conversation gives its last assistant message, and content gives all its parts.
fn parts_of_list(elements: Vec<&str>, depth: usize) -> Result<Option<Vec<&str>>, String> {
    let role = |element: &str| json_members(element).and_then(|members| is_assistants(&members));
    if let Some(last) = elements.iter().rfind(|element| role(element) == Some(true)) {
        return parts(last, false, depth + 1);
    }
    let mut all: Option<Vec<_>> = None;
    for element in elements {
        if let Some(parts) = parts(element, false, depth + 1)? {
            all.get_or_insert_default().extend(parts);
        }
    }
    Ok(all)
}
