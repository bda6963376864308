//! A file as it was written. A part that could not be read is `Err`, and has had its error.

use std::collections::HashSet;
use std::ops::Range;

use crate::front::errors::Checked;
use crate::tree::{Access, Comparison, Operator, Primitive, Span};

#[derive(Debug, Default)]
pub struct Unit {
    pub package: Vec<Name>,
    pub imports: Vec<Import>,
    pub classes: Vec<Class>,
    /// The names of the annotations that it uses.
    pub annotations: HashSet<String>,
    /// Every identifier in them, and in the elements of those that it declares.
    pub annotation_words: HashSet<String>,
    /// False if a declaration is missing from it, or is not what its author meant.
    pub is_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

pub fn dotted(path: &[Name]) -> String {
    Vec::from_iter(path.iter().map(|name| name.text.as_str())).join(".")
}

pub fn span_of(path: &[Name]) -> Span {
    path[0].span.through(&path[path.len() - 1].span)
}

#[derive(Debug)]
pub struct Import {
    pub path: Vec<Name>,
    pub is_static: bool,
    pub on_demand: bool,
    pub span: Span,
}

bitflags::bitflags! {
    /// With those that the declaration's place implies.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Modifiers: u16 {
        const PUBLIC = 1;
        const PROTECTED = 1 << 1;
        const PRIVATE = 1 << 2;
        const ABSTRACT = 1 << 3;
        const STATIC = 1 << 4;
        const FINAL = 1 << 5;
        const NATIVE = 1 << 6;
        const STRICTFP = 1 << 7;
        const TRANSIENT = 1 << 8;
        const VOLATILE = 1 << 9;
        /// The annotation.
        const OVERRIDE = 1 << 10;
    }
}

impl Modifiers {
    pub const ACCESS: Self = Self::PUBLIC.union(Self::PROTECTED).union(Self::PRIVATE);

    pub fn access(self) -> Access {
        match self & Self::ACCESS {
            Self::PRIVATE => Access::Private,
            Self::PROTECTED => Access::Protected,
            access if access.is_empty() => Access::Package,
            _ => Access::Public,
        }
    }
}

#[derive(Debug)]
pub struct Class {
    /// Empty for an anonymous class.
    pub name: Name,
    pub placement: Placement,
    /// `STATIC` marks every nested class that has no enclosing instance.
    pub modifiers: Modifiers,
    pub is_interface: bool,
    /// That of an anonymous class may turn out to be an interface.
    pub superclass: Option<Type>,
    pub interfaces: Vec<Type>,
    pub members: Vec<Member>,
    /// The local and anonymous classes in the code of its members, in order.
    pub locals: Vec<Class>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Placement {
    /// Of a package or of a class.
    Member,
    /// With the part of the file in which its name is in scope.
    Local(Range<usize>),
    Anonymous,
}

/// A place in [`Class::locals`].
#[derive(Clone, Copy, Debug)]
pub struct LocalClass(pub usize);

#[derive(Debug)]
pub enum Member {
    Class(Class),
    Field(Variable),
    Method(Method),
    Initialiser { is_static: bool, block: Statement },
}

/// A field, a parameter or a local.
#[derive(Debug)]
pub struct Variable {
    pub name: Name,
    pub modifiers: Modifiers,
    pub ty: Type,
    pub value: Option<Expression>,
}

#[derive(Debug)]
pub struct Method {
    pub name: Name,
    pub modifiers: Modifiers,
    /// A constructor has none.
    pub result: Option<Type>,
    pub parameters: Vec<Variable>,
    pub throws: Vec<Type>,
    pub body: Option<Body>,
}

#[derive(Debug)]
pub struct Body {
    pub constructor_call: Option<ConstructorCall>,
    pub statements: Vec<Statement>,
    /// The closing brace.
    pub end: Span,
}

/// `this(...)` or `super(...)`
#[derive(Debug)]
pub struct ConstructorCall {
    pub is_super: bool,
    /// As in `outer.super(...)`.
    pub outer: Option<Expression>,
    pub arguments: Vec<Expression>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub base: Checked<BaseType>,
    pub is_array: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum BaseType {
    Void,
    Primitive(Primitive),
    Named(Vec<Name>),
    /// `var`
    Inferred,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: Checked<StatementKind>,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Block(Vec<Statement>),
    Locals(Vec<Variable>),
    Class(LocalClass),
    Expression(Expression),
    If(Expression, Box<Statement>, Option<Box<Statement>>),
    Loop(Box<Loop>),
    ForEach(Box<Variable>, Expression, Box<Statement>),
    Switch(Expression, Vec<Arm>),
    Labelled(Name, Box<Statement>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expression>),
    Throw(Expression),
    Try(Box<Statement>, Vec<Catch>, Option<Box<Statement>>),
}

/// `for`, `while` or `do`.
#[derive(Debug)]
pub struct Loop {
    pub start: Vec<Statement>,
    pub tests_first: bool,
    pub condition: Option<Expression>,
    pub step: Vec<Expression>,
    pub body: Statement,
}

#[derive(Debug, Default)]
pub struct Arm {
    pub values: Vec<Expression>,
    pub defaults: Vec<Span>,
    pub body: Vec<Statement>,
    /// False for the form with an arrow.
    pub falls_through: bool,
}

#[derive(Debug)]
pub struct Catch {
    pub classes: Vec<Type>,
    pub name: Name,
    pub is_final: bool,
    /// Whether the body assigns to the parameter, which changes what it means to throw that again.
    pub is_reassigned: bool,
    pub body: Statement,
}

#[derive(Debug)]
pub struct Expression {
    pub kind: Checked<ExpressionKind>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Integer(i32),
    Character(u16),
    Boolean(bool),
    Null,
    /// With the class that qualifies it, if any.
    This(Vec<Name>),
    /// Likewise. It is only found before a dot.
    Super(Vec<Name>),
    Name(Name),
    Select(Box<Expression>, Name),
    Index(Box<Expression>, Box<Expression>),
    Parenthesised(Box<Expression>),
    Call(Option<Box<Expression>>, Name, Vec<Expression>),
    New(Box<Type>, Vec<Expression>),
    /// `outer.new Inner(...)`
    NewInner(Box<Expression>, Name, Vec<Expression>),
    NewAnonymous(LocalClass, Vec<Expression>),
    /// The array's type, and its length.
    NewArray(Box<Type>, Box<Expression>),
    /// The initialiser of a variable has no type of its own.
    ArrayOf(Option<Box<Type>>, Vec<Expression>),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<Expression>, Box<Expression>),
    Conditional(Box<Expression>, Box<Expression>, Box<Expression>),
    Assign(Box<Expression>, Option<Operator>, Box<Expression>),
    /// `++` or `--`
    Step {
        variable: Box<Expression>,
        operator: Operator,
        gives_old: bool,
    },
    Cast(Box<Type>, Box<Expression>),
    CastToChar(Box<Expression>),
    InstanceOf(Box<Expression>, Box<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Arithmetic(Operator),
    Compare(Comparison),
    AndAlso,
    OrElse,
}

impl Member {
    pub fn is_static(&self) -> bool {
        match self {
            Member::Class(Class { modifiers, .. })
            | Member::Field(Variable { modifiers, .. })
            | Member::Method(Method { modifiers, .. }) => modifiers.contains(Modifiers::STATIC),
            Member::Initialiser { is_static, .. } => *is_static,
        }
    }
}

impl Expression {
    pub fn without_parentheses(&self) -> &Expression {
        let mut expression = self;
        while let Ok(ExpressionKind::Parenthesised(inner)) = &expression.kind {
            expression = inner;
        }
        expression
    }
}
