//! Turns `-- samewise: assume …` comments into predicates over a definition's arguments.

use std::cmp::Reverse;

use tree_sitter::Node;

use crate::block::Block;
use crate::lexer::{self, Kind};
use crate::module::Module;
use crate::pattern;
use crate::refinement;
use crate::tree::{self, Tree};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    /// What the user wrote, less comments.
    pub condition: String,
    pub arity: usize,
    /// A one-line expression, for the module's scope, that takes the definition's first `arity`
    /// arguments to a `Bool`.
    pub predicate: String,
    /// Whether it is a Liquid Haskell precondition, whose `condition` need not be Haskell.
    pub is_refinement: bool,
}

/// The arguments of one equation.
type Equation = Vec<Argument>;

struct Argument {
    pattern: String,
    /// The variables that stand for the whole argument.
    aliases: Vec<String>,
    /// All the variables that it binds, those of `C {..}` included.
    variables: Vec<String>,
}

/// The block's offsets count from `origin`.
pub fn assumptions(
    module: &Module,
    block: &Block,
    origin: usize,
    name: &str,
    more: &[String],
) -> Vec<Assumption> {
    let conditions = (block.items_about(name))
        .filter(|placed| placed.declarations[0].is_about(name))
        .flat_map(|placed| {
            conditions_in(
                module.text(),
                origin + placed.comments_start,
                origin + placed.start,
            )
        });
    let more = more
        .iter()
        .map(|it| lexer::on_one_line(it, &lexer::code_tokens(it)));
    conditions
        .chain(more)
        .map(|condition| {
            let mentioned = variables_of(&condition);
            let equations = equations(module, block, name, &mentioned);
            assumption(&condition, &mentioned, &equations)
        })
        .chain(refinement::assumptions(module, block, origin, name))
        .collect()
}

/// For each argument, the name that some equation gives the whole of it.
pub fn parameters(module: &Module, block: &Block, name: &str) -> Vec<Option<String>> {
    let equations = equations(module, block, name, &[]);
    let arity = equations.iter().map(Vec::len).max().unwrap_or(0);
    let alias = |at: usize| {
        equations
            .iter()
            .find_map(|it| it.get(at)?.aliases.first().cloned())
    };
    (0..arity).map(alias).collect()
}

fn conditions_in(text: &str, start: usize, end: usize) -> Vec<String> {
    let comments = &text[start..end];
    // A comment at the end of a line of code is about that code.
    let has_own_line = |offset: usize| {
        let before = text[..offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    };
    lexer::tokens(comments)
        .filter(|token| has_own_line(start + token.start))
        .filter_map(|token| condition(token.text(comments)))
        .collect()
}

fn condition(comment: &str) -> Option<String> {
    let mut rest = comment
        .strip_prefix("--")?
        .trim_start_matches(['-', '|', '^', ' ', '\t']);
    for word in ["samewise", ":", "assume"] {
        rest = rest.trim_start().strip_prefix(word)?;
    }
    let tokens = lexer::code_tokens(rest);
    let is_separate = !rest.starts_with(char::is_alphanumeric);
    (is_separate && !tokens.is_empty()).then(|| lexer::on_one_line(rest, &tokens))
}

fn variables_of(condition: &str) -> Vec<&str> {
    let mut variables: Vec<_> = lexer::tokens(condition)
        .filter(|token| token.kind == Kind::Variable)
        .filter_map(|token| match token.name(condition)? {
            (None, name) => Some(name),
            (Some(_), _) => None,
        })
        .collect();
    variables.sort_unstable();
    variables.dedup();
    variables
}

fn equations(module: &Module, block: &Block, name: &str, mentioned: &[&str]) -> Vec<Equation> {
    let mut equations = Vec::new();
    for placed in block.items_about(name) {
        let tree = Tree::parse(&placed.source, placed.column);
        for node in tree.top_level() {
            if let Some((head, mut patterns)) = tree::equation_head(node)
                && tree.text(head) == name
            {
                patterns.extend(pattern::lambda_arguments(node));
                equations.push(arguments(module, &tree, &patterns, mentioned));
            }
        }
    }
    equations
}

fn arguments(module: &Module, tree: &Tree, patterns: &[Node], mentioned: &[&str]) -> Equation {
    let texts = |nodes: &[Node]| -> Vec<String> {
        nodes
            .iter()
            .map(|&node| tree.text(node).to_owned())
            .collect()
    };
    let argument = |&node: &Node| {
        let binders = pattern::binders(tree, node);
        let mut variables = texts(&binders.variables);
        for constructor in texts(&binders.wildcards) {
            let fields = mentioned
                .iter()
                .filter(|name| may_be_field(module, &constructor, name));
            variables.extend(fields.map(|&name| name.to_owned()));
        }
        let text = tree.text(node);
        Argument {
            pattern: lexer::on_one_line(text, &lexer::code_tokens(text)),
            aliases: texts(&pattern::aliases(node)),
            variables,
        }
    };
    patterns.iter().map(argument).collect()
}

/// Any name may be a field of a constructor that another module declares.
fn may_be_field(module: &Module, constructor: &str, name: &str) -> bool {
    let declares = |source: &str| {
        (source.starts_with("data") || source.starts_with("newtype"))
            && (lexer::code_tokens(source).windows(2))
                .any(|pair| pair[0].text(source) == constructor && pair[1].text(source) == "{")
    };
    let declaration = module
        .body
        .items
        .iter()
        .find(|placed| declares(&placed.source));
    declaration.is_none_or(|declaration| declaration.mentions(name))
}

fn assumption(condition: &str, mentioned: &[&str], equations: &[Equation]) -> Assumption {
    let arity = equations.iter().map(Vec::len).max().unwrap_or(0);
    let count_bound = |equation: &Equation, names: &[&str]| {
        let binds = |name: &str| {
            equation
                .iter()
                .flat_map(|argument| &argument.variables)
                .any(|own| own == name)
        };
        names.iter().filter(|name| binds(name)).count()
    };
    // Equations may use one name for different arguments. The condition was most likely written
    // for the one that binds most of its names.
    let mut ranked: Vec<_> = equations.iter().collect();
    ranked.sort_by_key(|equation| Reverse(count_bound(equation, mentioned)));
    let mut parameters = vec![Vec::new(); arity];
    let mut unplaced = Vec::new();
    for &name in mentioned {
        let is_alias = |argument: &Argument| argument.aliases.iter().any(|alias| alias == name);
        match ranked
            .iter()
            .find_map(|equation| equation.iter().rposition(is_alias))
        {
            Some(position) => parameters[position].push(name),
            None => unplaced.push(name),
        }
    }
    let most = equations
        .iter()
        .map(|equation| count_bound(equation, &unplaced))
        .max();
    let predicate = match most {
        _ if arity == 0 => condition.to_owned(),
        None | Some(0) => plain_predicate(condition, &parameters),
        _ => {
            let matched = (equations.iter())
                .filter(|equation| Some(count_bound(equation, &unplaced)) == most);
            matching_predicate(condition, &parameters, matched)
        }
    };
    Assumption {
        condition: condition.to_owned(),
        arity,
        predicate,
        is_refinement: false,
    }
}

fn plain_predicate(condition: &str, parameters: &[Vec<&str>]) -> String {
    let parameter = |names: &Vec<&str>| {
        if names.is_empty() {
            "_".to_owned()
        } else {
            names.join("@")
        }
    };
    let parameters: Vec<_> = parameters.iter().map(parameter).collect();
    format!("\\{} -> ({condition})", parameters.join(" "))
}

/// The condition says nothing about inputs that match none of the equations, so those pass.
fn matching_predicate<'a>(
    condition: &str,
    parameters: &[Vec<&str>],
    equations: impl Iterator<Item = &'a Equation>,
) -> String {
    let arity = parameters.len();
    let fresh: Vec<_> = (1..=arity)
        .map(|position| format!("samewise'{position}"))
        .collect();
    let parameters: Vec<_> = (fresh.iter().zip(parameters))
        .map(|(fresh, names)| [&[fresh.as_str()], &names[..]].concat().join("@"))
        .collect();
    let mut predicate = format!(
        "\\{} -> case ({}) of {{ ",
        parameters.join(" "),
        fresh.join(", ")
    );
    for equation in equations {
        let mut patterns: Vec<_> = equation
            .iter()
            .map(|argument| argument.pattern.as_str())
            .collect();
        patterns.resize(arity, "_");
        predicate += &format!("({}) -> ({condition}); ", patterns.join(", "));
    }
    predicate + "_ -> Prelude.True }"
}
