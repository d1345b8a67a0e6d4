//! A client that has every capability, answers the server's requests and applies its edits.

use std::collections::{HashMap, VecDeque};
use std::process::Command;

use serde_json::{Value, json};

use super::lsp::{Client, Document, uri};
use super::project::Project;

pub struct Editor {
    pub client: Client,
    /// By URI, open or not.
    pub texts: HashMap<String, String>,
    /// The latest `samewise/results` for each URI.
    pub results: HashMap<String, Value>,
    /// Everything else that the server has sent and no test has taken.
    pub heard: VecDeque<Value>,
    pub versions: HashMap<String, i64>,
}

impl Editor {
    pub fn start(projects: &[&Project]) -> Self {
        Self::start_as(&mut projects[0].samewise(&["lsp"]), projects)
    }

    pub fn start_as(server: &mut Command, projects: &[&Project]) -> Self {
        let refreshes = json!({"refreshSupport": true});
        let capabilities = json!({
            "textDocument": {"diagnostic": {}},
            "workspace": {"diagnostics": refreshes, "codeLens": refreshes, "inlayHint": refreshes, "configuration": true,
                "workspaceEdit": {"documentChanges": true}},
            "window": {"workDoneProgress": true},
            "experimental": {"samewiseResults": true},
        });
        let folders = Vec::from_iter(
            projects
                .iter()
                .map(|it| json!({"uri": uri(&it.path("")), "name": "project"})),
        );
        let options = json!({"debounceMs": 0, "budget": 1});
        let params = json!({"capabilities": capabilities, "workspaceFolders": folders, "initializationOptions": options});
        Self {
            client: Client::initialize(server, params),
            texts: HashMap::new(),
            results: HashMap::new(),
            heard: VecDeque::new(),
            versions: HashMap::new(),
        }
    }

    /// Opens a file as it is on disk, and gives its URI.
    pub fn open(&mut self, project: &Project, path: &str) -> String {
        let (uri, text) = (uri(&project.path(path)), project.read(path));
        self.client.open(&uri, &text);
        self.texts.insert(uri.clone(), text);
        self.versions.insert(uri.clone(), 1);
        self.settled(&uri);
        uri
    }

    /// Waits for the check to end, and gives `function: title` for each changed function.
    #[track_caller]
    pub fn write(&mut self, uri: &str, text: &str) -> Vec<String> {
        self.type_in(uri, text);
        self.settled(uri)
    }

    pub fn type_in(&mut self, uri: &str, text: &str) {
        let mut document = Document {
            uri: uri.into(),
            version: self.versions[uri],
        };
        self.client.replace(&mut document, text);
        self.versions.insert(uri.into(), document.version);
        self.texts.insert(uri.into(), text.into());
    }

    #[track_caller]
    pub fn settled(&mut self, uri: &str) -> Vec<String> {
        let version = json!(self.versions.get(uri));
        self.until_results(uri, |it| {
            it["version"] == version && it["state"] != "checking"
        });
        self.titles(uri)
    }

    /// Waits for a finished check with these titles.
    #[track_caller]
    pub fn expect(&mut self, uri: &str, titles: &[&str]) {
        self.until(|it| {
            it.results.get(uri).is_some_and(|it| it["state"] == "done") && it.titles(uri) == titles
        });
    }

    pub fn close(&mut self, uri: &str) {
        self.versions.remove(uri);
        self.client.notify(
            "textDocument/didClose",
            json!({"textDocument": {"uri": uri}}),
        );
    }

    pub fn titles(&self, uri: &str) -> Vec<String> {
        let functions = self.results[uri]["functions"].as_array().unwrap().iter();
        let text = |it: &Value, key| it[key].as_str().unwrap().to_owned();
        functions
            .map(|it| format!("{}: {}", text(it, "function"), text(it, "title")))
            .collect()
    }

    #[track_caller]
    pub fn until_results(&mut self, uri: &str, holds: impl Fn(&Value) -> bool) {
        self.until(|it| it.results.get(uri).is_some_and(&holds));
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        while !holds(self) {
            let message = self.client.next_message();
            self.handle(message);
        }
    }

    /// The earliest message with this method that no test has taken.
    #[track_caller]
    pub fn take(&mut self, method: &str) -> Value {
        self.take_if(|it| it["method"] == method)
    }

    #[track_caller]
    pub fn take_if(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        self.until(|it| it.heard.iter().any(&holds));
        self.heard
            .remove(self.heard.iter().position(holds).unwrap())
            .unwrap()
    }

    #[track_caller]
    pub fn shown_message(&mut self) -> String {
        self.take("window/showMessage")["params"]["message"]
            .as_str()
            .unwrap()
            .into()
    }

    /// Waits for the server to end, whatever it still had to say.
    #[track_caller]
    pub fn shut_down(mut self) {
        assert_eq!(self.request("shutdown", Value::Null), Value::Null);
        self.client.notify("exit", Value::Null);
        assert!(self.client.server.wait().success());
    }

    /// The result, or else the error's message.
    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.client.ask(method, params);
        let reply = self.take_if(|it| it["id"] == id && it.get("method").is_none());
        reply
            .get("result")
            .unwrap_or(&reply["error"]["message"])
            .clone()
    }

    /// `params` gains the document.
    #[track_caller]
    pub fn ask(&mut self, feature: &str, uri: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": uri});
        self.request(&format!("textDocument/{feature}"), params)
    }

    #[track_caller]
    pub fn command(&mut self, name: &str, arguments: &[&str]) -> Value {
        let params = json!({"command": format!("samewise.{name}"), "arguments": arguments});
        self.request("workspace/executeCommand", params)
    }

    pub fn configure(&mut self, settings: Value) {
        self.client.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": {"samewise": settings}}),
        );
    }

    /// On the first line that has `code` in it.
    #[track_caller]
    pub fn actions(&mut self, uri: &str, code: &str) -> Vec<Value> {
        let line = self.texts[uri]
            .lines()
            .position(|it| it.contains(code))
            .unwrap();
        let at = json!({"line": line, "character": 0});
        let params = json!({"range": {"start": at, "end": at}, "context": {"diagnostics": []}});
        self.ask("codeAction", uri, params)
            .as_array()
            .unwrap()
            .clone()
    }

    /// Applies the action that has `words` in its title.
    #[track_caller]
    pub fn apply(&mut self, uri: &str, code: &str, words: &str) {
        let actions = self.actions(uri, code);
        let action = actions
            .iter()
            .find(|it| it["title"].as_str().unwrap().contains(words));
        let action = action.unwrap_or_else(|| panic!("no `{words}` among {actions:#?}"));
        match action.get("edit") {
            Some(edit) => drop(self.apply_edit(edit)),
            None => assert_eq!(
                self.request("workspace/executeCommand", action["command"].clone()),
                Value::Null
            ),
        }
    }

    /// Gives the URI of the one document that it changes. Columns are taken for UTF-16 units.
    pub fn apply_edit(&mut self, edit: &Value) -> String {
        let (uri, edits) = match edit["changes"].as_object() {
            Some(changes) => changes
                .iter()
                .next()
                .map(|it| (it.0.clone(), it.1))
                .unwrap(),
            None => {
                let changes = edit["documentChanges"].as_array().unwrap();
                let (document, edits) = changes
                    .last()
                    .map(|it| (&it["textDocument"], &it["edits"]))
                    .unwrap();
                let uri = document["uri"].as_str().unwrap().to_owned();
                assert_eq!(document["version"], json!(self.versions.get(&uri)));
                if changes[0]["kind"] == "create" {
                    self.texts.insert(uri.clone(), String::new());
                }
                (uri, edits)
            }
        };
        let original = Vec::from_iter(self.texts[&uri].encode_utf16());
        let offset = |it: &Value| {
            let lines = original
                .split_inclusive(|&it| it == 10)
                .take(it["line"].as_u64().unwrap() as usize);
            lines.map(<[u16]>::len).sum::<usize>() + it["character"].as_u64().unwrap() as usize
        };
        let (mut edits, mut units) = (edits.as_array().unwrap().clone(), original.clone());
        edits.sort_by_key(|it| offset(&it["range"]["start"]));
        for edit in edits.iter().rev() {
            let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
            units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
        }
        let text = String::from_utf16(&units).unwrap();
        match self.versions.contains_key(&uri) {
            true => self.type_in(&uri, &text),
            false => drop(self.texts.insert(uri.clone(), text)),
        }
        uri
    }

    fn handle(&mut self, mut message: Value) {
        let method = message["method"].as_str().unwrap_or_default();
        if method.ends_with("/refresh") || method == "window/workDoneProgress/create" {
            self.client.reply(&message, Value::Null);
        }
        if method == "samewise/results" {
            // A failed test shows what came instead. A benchmark, on the main thread, stays quiet.
            if std::thread::current().name() != Some("main") {
                eprintln!("{}", message["params"]);
            }
            let uri = message["params"]["uri"].as_str().unwrap().to_owned();
            self.results.insert(uri, message["params"].take());
        } else {
            self.heard.push_back(message);
        }
    }
}
