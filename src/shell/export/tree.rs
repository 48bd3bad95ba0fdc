//! A solved strategy as text, JSON, Graphviz or a page that folds open.

use std::path::Path;

use super::escape_markup;
use crate::engine::TreeNode;
use crate::error::{Result, fail};
use crate::play::tree::SavedTree;
use crate::prose::count;

const STYLE: &str = "body{font:16px/1.8 system-ui,sans-serif;margin:2em}details,p{margin:0 0 0 1.5em}\
p{padding-left:1.06em}summary{cursor:pointer}b{font-family:monospace;font-size:1.15em}\
small{color:#666}i{display:inline-block;width:1.3em;margin-right:2px;text-align:center;\
font:normal 14px/1.4 monospace;color:#fff;background:#666}.g{background:#2e7d32}.y{background:#e0b400;color:#000}";

/// The kinds of file that `solve --tree` writes.
#[derive(Clone, Copy)]
pub enum TreeFormat {
    Text,
    Json,
    Graphviz,
    Html,
}

impl TreeFormat {
    /// The format that the ending of `path` asks for.
    pub fn of(path: &str) -> Result<Self> {
        let ending = Path::new(path)
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Ok(match ending.as_str() {
            "txt" | "text" | "tree" | "" => Self::Text,
            "json" => Self::Json,
            "dot" | "gv" => Self::Graphviz,
            "html" | "htm" => Self::Html,
            _ => fail!(
                "A tree cannot be written as `.{ending}`. End the file's name in .txt, .json, .dot or .html."
            ),
        })
    }

    /// The file's contents.
    pub fn write(self, saved: &SavedTree) -> String {
        let mut out = String::new();
        match self {
            Self::Text => lines(&saved.tree, "", &mut out),
            Self::Json => out = format!("{}\n", serde_json::json!(saved)),
            Self::Graphviz => {
                out += "digraph strategy {\n  rankdir=LR;\n  node [shape=box];\n";
                graph(&saved.tree, &mut 0, &mut out);
                out += "}\n";
            }
            Self::Html => {
                let title = format!("A strategy for {}", escape_markup(&saved.game));
                out += &format!(
                    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n"
                );
                out += &format!(
                    "<h1>{title}</h1>\n<p>Play the word, then open the feedback that it got.</p>\n"
                );
                for turn in &saved.history {
                    out += &format!(
                        "<p>After <b>{}</b> {}</p>\n",
                        escape_markup(&turn.guess),
                        tiles(&turn.feedback.to_string())
                    );
                }
                page(&saved.tree, None, &mut out);
            }
        }
        out
    }
}

/// A line for each answer: guess, feedback, guess, and so on up to the answer.
fn lines(node: &TreeNode, path: &str, out: &mut String) {
    let path = format!("{path}{}", node.guess.replace(char::is_control, " "));
    if node.answer {
        *out += &format!("{path}\n");
    }
    for (feedback, next) in &node.next {
        lines(
            next,
            &format!("{path} {} ", feedback.replace(char::is_control, " ")),
            out,
        );
    }
}

fn graph(node: &TreeNode, nodes: &mut usize, out: &mut String) -> usize {
    let quoted = |text: &str| {
        format!(
            "\"{}\"",
            text.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace(char::is_control, " ")
        )
    };
    let id = *nodes;
    *nodes += 1;
    let style = if node.answer { "solid" } else { "dashed" };
    *out += &format!("  n{id} [label={}, style={style}];\n", quoted(&node.guess));
    for (feedback, next) in &node.next {
        let child = graph(next, nodes, out);
        *out += &format!("  n{id} -> n{child} [label={}];\n", quoted(feedback));
    }
    id
}

fn answers(node: &TreeNode) -> usize {
    usize::from(node.answer) + node.next.values().map(answers).sum::<usize>()
}

fn tiles(feedback: &str) -> String {
    match feedback.chars().all(|c| "gyb".contains(c)) {
        true => feedback
            .chars()
            .map(|c| format!("<i class=\"{c}\">{c}</i>"))
            .collect(),
        false => format!("<code>{}</code>", escape_markup(feedback)),
    }
}

fn page(node: &TreeNode, feedback: Option<&str>, out: &mut String) {
    let line = format!(
        "{} <b>{}</b>",
        feedback.map(tiles).unwrap_or_default(),
        escape_markup(&node.guess)
    );
    if node.next.is_empty() {
        return *out += &format!("<p>{line}</p>\n");
    }
    let open = if feedback.is_none() { " open" } else { "" };
    *out += &format!(
        "<details{open}><summary>{line} <small>{}</small></summary>\n",
        count(answers(node), "answer")
    );
    node.next
        .iter()
        .for_each(|(feedback, next)| page(next, Some(feedback), out));
    *out += "</details>\n";
}
