//! The parts of Java that a card lacks, and what to use instead.

use super::MAX_DEPTH;
use super::errors::{Errors, Reported};
use crate::tree::Span;

macro_rules! features {
    ($($feature:ident: $subject:literal, $help:literal;)+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Feature {
            $($feature,)+
        }

        impl Feature {
            fn subject_and_help(self) -> (&'static str, &'static str) {
                match self {
                    $(Feature::$feature => ($subject, $help),)+
                }
            }
        }
    };
}

features! {
    Assert: "`assert` is", "use `if`, and throw with `ISOException.throwIt`";
    Boxing: "boxing is", "use the primitive value itself, or keep it in a field or an array";
    Char: "`char` is", "use `byte` or `short`; a character literal such as 'A' may be a constant";
    ClassLiteral: "class literals are", "use `instanceof` to test an object's class";
    DefaultMethod: "instance methods with a body in an interface are",
        "use an abstract class, or a static method of the interface";
    Enum: "`enum` is", "use `static final byte` constants";
    Float: "floating point is", "use `short` or `int`, scaled to a fixed point";
    Generics: "generics are", "use a class or an interface as the type, or `Object` and a cast";
    Intersection: "casts to several types at once are", "use one cast for each type";
    Lambda: "lambdas and method references are", "use a class that implements the interface";
    Long: "`long` is", "use `int`, or a `byte[]` for a wider number";
    MultiArray: "multi-dimensional arrays are",
        "use one array, indexed by `row * width + column`, or an `Object[]` that holds arrays";
    Native: "`native` methods are", "use a method with a body in Java";
    OuterSuper: "`super` of an enclosing class is",
        "use a method of that class which does it for you";
    Pattern: "patterns are", "use a plain `instanceof`, and then a cast";
    QualifiedAnonymous: "anonymous classes after `.new` are",
        "use a named class, whose constructor calls `outer.super(...)`";
    Record: "records are", "use a class with final fields";
    Resources: "`try` with resources is", "use `try` and `finally`";
    Sealed: "sealed classes are", "use `final`, or a constructor that is not public";
    String: "strings are", "use a `byte[]`, such as `{'O', 'K'}`";
    SwitchExpression: "`switch` expressions are", "use a `switch` statement that assigns a variable";
    Synchronized: "`synchronized` is",
        "a card has one thread, so remove it; use `JCSystem.beginTransaction` for atomic updates";
    Varargs: "variable arguments are", "use an array parameter";
}

impl Errors {
    pub fn unsupported(&self, span: &Span, feature: Feature) -> Reported {
        let (subject, help) = feature.subject_and_help();
        self.advise(span, format!("{subject} not supported on a card"), help)
    }

    pub fn too_deep(&self, span: &Span) -> Reported {
        let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
        let help =
            "each operator or `else if` of a chain is a level: split it with variables or methods";
        self.advise(span, message, help)
    }
}
