//! The identity of a program in users' stores, so its recipe must not change.

use std::collections::{BTreeMap, HashMap};

use samewise_term::{DataType, Expr, Head, Name, Program, Reference, Signature, Type};

/// Unmoved by comments, layout, and the names of all that the module defines.
pub(crate) fn program_id<'a>(
    program: &Program,
    root: &Reference,
    signature: Option<&Signature>,
    conditions: impl Iterator<Item = &'a str>,
) -> String {
    let mut shape = Shape {
        program,
        numbers: HashMap::new(),
        text: conditions.collect(),
    };
    if let Some(signature) = signature {
        let types = [&signature.body].into_iter().chain(&signature.constraints);
        let variables = &mut vec![];
        types.for_each(|it| shape.add_type(it, Some(variables)));
    }
    for (reference, _) in program.reach(root, |_| true) {
        let mut pending = Vec::from_iter(program.code(&reference));
        shape.add_name(&reference.name);
        while let Some(expr) = pending.pop() {
            let (head, children) = expr.parts();
            shape.add_head(expr, head, children.len());
            pending.extend(children.into_iter().rev());
        }
    }
    blake3::hash(shape.text.as_bytes()).to_hex()[..32].to_owned()
}

/// A program's text, with its own names numbered as they are met.
struct Shape<'a> {
    program: &'a Program,
    numbers: HashMap<Name, usize>,
    text: String,
}

impl Shape<'_> {
    /// Says whether it is the program's own, and was not met before.
    fn add_name(&mut self, name: &Name) -> bool {
        if !self.program.defines(name) && !name.is_generated() {
            self.text += &format!("{};", name.as_str());
            return false;
        }
        let next = self.numbers.len();
        let number = *self.numbers.entry(name.clone()).or_insert(next);
        self.text += &format!("#{number};");
        number == next
    }

    /// `variables` numbers them as they are met. A declaration's parameters keep their numbers.
    fn add_type(&mut self, ty: &Type, mut variables: Option<&mut Vec<usize>>) {
        match ty {
            Type::Variable(own) => {
                let number = variables.as_mut().and_then(|met| {
                    met.extend((!met.contains(own)).then_some(own));
                    met.iter().position(|it| it == own)
                });
                self.text += &number.unwrap_or(*own).to_string();
            }
            Type::Named(name, _) if self.add_name(name) => {
                let mut declared = self.program.modules().flat_map(|it| &it.data_types);
                if let Some(declared) = declared.find(|it| it.name == *name) {
                    self.add_declaration(declared);
                }
            }
            Type::Number(text) | Type::Symbol(text) | Type::Unsupported(text) => self.text += text,
            _ => {}
        }
        self.text.push('(');
        ty.children()
            .into_iter()
            .for_each(|it| self.add_type(it, variables.as_deref_mut()));
        self.text.push(')');
    }

    fn add_declaration(&mut self, declared: &DataType) {
        let mut fields = declared.fields.iter();
        let constructors = declared.constructors.iter();
        let constructors =
            constructors.map(|&(tag, width)| (tag, Vec::from_iter(fields.by_ref().take(width))));
        for own in BTreeMap::from_iter(constructors).into_values() {
            self.text.push('|');
            own.iter().for_each(|it| self.add_type(it, None));
        }
    }

    fn add_head(&mut self, expr: &Expr, head: Head, children: usize) {
        for constructor in expr.constructors() {
            self.add_name(&constructor.data_type);
            self.text += &format!("{}{:?}", constructor.tag, constructor.strict);
        }
        match (head, expr) {
            (Head::Branch(_), _) => return,
            (Head::Reference(Reference { name, method }), _) => {
                [name]
                    .iter()
                    .chain(&method)
                    .for_each(|it| _ = self.add_name(it));
            }
            (_, Expr::Method(name)) => _ = self.add_name(name),
            (Head::Case(mut tests), _) => {
                tests.retain(|it| !matches!(it, Head::Constructor { .. }));
                self.text += &serde_json::json!(tests).to_string();
            }
            (Head::Constructor { .. } | Head::Dictionary(_), _) => {}
            (other, _) => self.text += &serde_json::json!(other).to_string(),
        }
        self.text += &format!("/{children};");
    }
}
