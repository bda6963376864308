//! A whole program once it has been checked: every name resolved, every conversion written out.
//!
//! The front end makes it, and the back end trusts it.

use std::cmp::Ordering;
use std::ops::{Index, Range};

#[derive(Debug, Default)]
pub struct Program {
    pub files: Vec<File>,
    pub classes: Vec<Class>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
}

macro_rules! ids {
    ($($id:ident => $item:ident in $list:ident,)+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    )+};
}

ids! {
    FileId => File in files,
    ClassId => Class in classes,
    FieldId => Field in fields,
    MethodId => Method in methods,
}

/// A place in [`Body::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub usize);

/// Names a loop, a `switch` or a labelled statement, within one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LabelId(pub usize);

#[derive(Clone, Debug)]
pub struct File {
    /// As messages and the line table give it.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    /// In the file's text.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Int,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Null,
    Primitive(Primitive),
    Class(ClassId),
    PrimitiveArray(Primitive),
    ClassArray(ClassId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Private,
    Package,
    Protected,
    Public,
}

#[derive(Clone, Debug)]
pub struct Class {
    /// Empty for the unnamed package.
    pub package: String,
    /// `Outer$Inner` for a member, `Outer$1Local` for a local class, and `Outer$1` for an anonymous one.
    pub name: String,
    pub span: Span,
    /// Whether it is only declared here: it is the library's, and an applet is being compiled.
    pub is_external: bool,
    pub access: Access,
    pub is_interface: bool,
    pub is_abstract: bool,
    pub is_final: bool,
    /// `Object` and the interfaces have none.
    pub superclass: Option<ClassId>,
    /// Those that it names itself.
    pub interfaces: Vec<ClassId>,
    pub fields: Vec<FieldId>,
    /// With its constructors, a default one included, and any static initialiser.
    pub methods: Vec<MethodId>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub class: ClassId,
    pub name: String,
    pub span: Span,
    pub access: Access,
    pub is_static: bool,
    pub is_final: bool,
    pub ty: Type,
    /// The value of a constant variable. Its uses have been replaced, so it takes no room.
    pub constant: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Static,
    Instance,
    /// It is named `<init>`. Its body starts with the call of another constructor, and unless that is one
    /// of the same class, goes on with the instance initialisers. Only the stores of an inner class's
    /// enclosing instance and captured variables come earlier.
    Constructor,
    /// It is named `<clinit>`, and holds all the class's static initialisers in order.
    Initialiser,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub class: ClassId,
    pub name: String,
    pub span: Span,
    pub kind: MethodKind,
    pub access: Access,
    pub is_abstract: bool,
    pub is_final: bool,
    pub is_native: bool,
    /// Without the receiver.
    pub parameters: Vec<Type>,
    pub result: Type,
    /// The checked exceptions that it declares.
    pub throws: Vec<ClassId>,
    /// There is none if it is abstract, native, or of an external class.
    pub body: Option<Body>,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// The parameters are the first, without the receiver.
    pub locals: Vec<Type>,
    /// A method with no result may run off their end.
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Expression(Expression),
    Block(Vec<Statement>),
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// `continue` goes to the step, and then to the condition.
    Loop {
        label: LabelId,
        /// False for `do`.
        tests_first: bool,
        condition: Option<Expression>,
        body: Vec<Statement>,
        step: Vec<Expression>,
    },
    /// Each arm falls into the next.
    Switch {
        label: LabelId,
        value: Expression,
        arms: Vec<Arm>,
    },
    Labelled(LabelId, Vec<Statement>),
    Break(LabelId),
    Continue(LabelId),
    Return(Span, Option<Expression>),
    Throw(Expression),
    Try {
        body: Vec<Statement>,
        catches: Vec<Catch>,
        finally: Option<Vec<Statement>>,
    },
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub values: Vec<i32>,
    pub is_default: bool,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Catch {
    pub classes: Vec<ClassId>,
    pub local: LocalId,
    pub body: Vec<Statement>,
}

/// Its value is the one that Java gives it, in 32 bits. So `a + b` has the type `Short` if neither is an
/// `int`, yet may exceed 16 bits unless `--short-arithmetic` is given. Whatever is stored, passed or
/// returned is [converted](ExpressionKind::Convert) first, unless it is sure to fit. Nothing marks a
/// widening, which changes no value.
#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub ty: Type,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    /// Every constant expression has been folded to one. False and true are 0 and 1.
    Constant(i32),
    Null,
    This,
    Read(Place),
    /// It gives the value that it stores.
    Assign(Place, Box<Expression>),
    /// A compound assignment, `++` or `--`. The result is converted to the place's type, which is the
    /// expression's.
    Update {
        place: Place,
        operator: Operator,
        operand: Box<Expression>,
        gives_old: bool,
    },
    Negate(Box<Expression>),
    Complement(Box<Expression>),
    Not(Box<Expression>),
    /// `And`, `Or` and `Xor` also take two booleans.
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// Of numbers; or for `Equal` and `NotEqual`, of booleans or references.
    Compare(Comparison, Box<Expression>, Box<Expression>),
    AndAlso(Box<Expression>, Box<Expression>),
    OrElse(Box<Expression>, Box<Expression>),
    Conditional {
        condition: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    /// Keeps the low bits that fit the expression's type, and sign-extends them.
    Convert(Box<Expression>),
    /// To the expression's type. A cast that cannot fail is left out.
    Cast(Box<Expression>),
    InstanceOf(Box<Expression>, Type),
    Length(Box<Expression>),
    Call {
        method: MethodId,
        dispatch: Dispatch,
        /// Its type is the one that the source gave it.
        receiver: Option<Box<Expression>>,
        arguments: Vec<Expression>,
    },
    New {
        constructor: MethodId,
        arguments: Vec<Expression>,
    },
    /// Of the expression's type, with this length.
    NewArray(Box<Expression>),
    /// Of the expression's type, with these elements.
    ArrayOf(Vec<Expression>),
    /// The first is run only for its effects, as in `make().CONSTANT`.
    Then(Box<Expression>, Box<Expression>),
}

#[derive(Clone, Debug)]
pub enum Place {
    Local(LocalId),
    Static(FieldId),
    Field(Box<Expression>, FieldId),
    Element { array: Box<Expression>, index: Box<Expression> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    /// A static or private method, or a constructor that another calls.
    Direct,
    Virtual,
    /// `super.method()`
    Super,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Span {
    /// From its start to the end of a later one.
    pub fn through(&self, last: &Span) -> Span {
        Span { file: self.file, bytes: self.bytes.start..last.bytes.end }
    }
}

impl Class {
    pub fn qualified_name(&self) -> String {
        match self.package.as_str() {
            "" => self.name.clone(),
            package => format!("{package}.{}", self.name),
        }
    }
}

impl Program {
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> + use<> {
        (0..self.classes.len()).map(ClassId)
    }

    pub fn method_ids(&self) -> impl Iterator<Item = MethodId> + use<> {
        (0..self.methods.len()).map(MethodId)
    }

    pub fn find_class(&self, qualified_name: &str) -> Option<ClassId> {
        self.class_ids().find(|&class| self[class].qualified_name() == qualified_name)
    }

    /// The class, and then its superclasses.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self[class].superclass)
    }
}

impl Type {
    pub fn is_reference(self) -> bool {
        !matches!(self, Type::Void | Type::Primitive(_))
    }

    /// That of its elements, if it is an array.
    pub fn element(self) -> Option<Type> {
        match self {
            Type::PrimitiveArray(element) => Some(Type::Primitive(element)),
            Type::ClassArray(element) => Some(Type::Class(element)),
            _ => None,
        }
    }

    /// As Java writes it, with a class named in whichever way suits.
    pub fn text(self, class_name: impl Fn(ClassId) -> String) -> String {
        let name = match self {
            Type::Void => "void".into(),
            Type::Null => "null".into(),
            Type::Primitive(it) | Type::PrimitiveArray(it) => it.keyword().into(),
            Type::Class(it) | Type::ClassArray(it) => class_name(it),
        };
        if self.element().is_some() { name + "[]" } else { name }
    }
}

impl Primitive {
    fn keyword(self) -> &'static str {
        match self {
            Primitive::Boolean => "boolean",
            Primitive::Byte => "byte",
            Primitive::Short => "short",
            Primitive::Int => "int",
        }
    }
}

impl Expression {
    pub fn as_constant(&self) -> Option<i32> {
        match self.kind {
            ExpressionKind::Constant(value) => Some(value),
            _ => None,
        }
    }
}

impl Operator {
    /// Java's result. There is none for a division by zero, which must throw when it is run.
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        let distance = right.cast_unsigned();
        Some(match self {
            Operator::Divide | Operator::Remainder if right == 0 => return None,
            Operator::Add => left.wrapping_add(right),
            Operator::Subtract => left.wrapping_sub(right),
            Operator::Multiply => left.wrapping_mul(right),
            Operator::Divide => left.wrapping_div(right),
            Operator::Remainder => left.wrapping_rem(right),
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            Operator::ShiftLeft => left.wrapping_shl(distance),
            Operator::ShiftRight => left.wrapping_shr(distance),
            Operator::ShiftRightUnsigned => {
                left.cast_unsigned().wrapping_shr(distance).cast_signed()
            }
        })
    }
}

impl Comparison {
    /// `order` is that of the left operand to the right.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::LessOrEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterOrEqual => order.is_ge(),
        }
    }

    pub fn opposite(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterOrEqual,
            Comparison::LessOrEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual => Comparison::Less,
        }
    }
}
