#pragma once

// A script as it is written. All nodes lie in their Script's arena, and their texts in its source.

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace walkerscope::enforce {

/// A range of bytes in a script's source.
struct SourceRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

template <typename Node>
using List = std::span<const Node* const>;

/// The words before a declaration, as bits.
namespace modifiers {
inline constexpr unsigned isStatic = 1U << 0;
inline constexpr unsigned isConst = 1U << 1;
inline constexpr unsigned isStrong = 1U << 2; ///< ref or autoptr.
inline constexpr unsigned isOut = 1U << 3;    ///< out or inout.
inline constexpr unsigned isOverride = 1U << 4;
inline constexpr unsigned isNative = 1U << 5; ///< proto: the engine has its body.
inline constexpr unsigned isModded = 1U << 6;
inline constexpr unsigned isHidden = 1U << 7; ///< private or protected.
} // namespace modifiers

struct TypeName {
    std::string_view name;
    SourceRange range; ///< The range of the name.
    List<TypeName> arguments;
    bool isStrong = false;
    bool isArray = false; ///< As in `float[]`.
};

enum class Operator : std::uint8_t {
    None,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Not,
    Negate,
    Plus,
    Complement,
    Increment,
    Decrement,
};

constexpr bool isArithmetic(Operator op)
{
    return op == Operator::Add || op == Operator::Subtract || op == Operator::Multiply || op == Operator::Divide;
}

constexpr bool isOrdering(Operator op)
{
    return op == Operator::Less || op == Operator::LessEqual || op == Operator::Greater || op == Operator::GreaterEqual;
}

constexpr bool isEquality(Operator op)
{
    return op == Operator::Equal || op == Operator::NotEqual;
}

constexpr bool isLogical(Operator op)
{
    return op == Operator::And || op == Operator::Or;
}

struct Expression {
    enum Kind : std::uint8_t {
        Integer,
        Float,
        String, ///< `text` is what stands between the quotes.
        Bool,
        Null,
        Name,    ///< Also this, super and vanilla.
        Generic, ///< A class with template arguments, in `type`.
        Member,  ///< `object().text`
        Index,   ///< `object()[index()]`
        Call,
        Named, ///< The argument `operand()`, for the parameter `text`.
        New,   ///< `new type(arguments())`
        Cast,  ///< `(type)operand()`
        Items, ///< A list in braces.
        Prefix,
        Postfix,
        Binary,
        Assign, ///< `op` is None for a plain =, and Add for +=.
    };

    Kind kind = Null;
    Operator op = Operator::None;
    SourceRange range;
    std::uint32_t id = 0; ///< Counts the script's expressions, each after its parts.
    std::string_view text;
    List<Expression> parts; ///< All its children. The functions below give them by name.
    const TypeName* type = nullptr;
    std::int32_t integer = 0; ///< The value of an Integer or a Bool.
    float real = 0;           ///< The value of a Float.

    [[gnu::always_inline]] bool isName(std::string_view name) const { return kind == Name && text == name; }
    bool isFalse() const { return kind == Bool && integer == 0; }
    /// Whether it is an assignment, a ++ or a --.
    bool assigns() const { return kind == Assign || op == Operator::Increment || op == Operator::Decrement; }
    /// The value of a String, with its escapes replaced.
    std::string stringValue() const;

    const Expression& operand() const { return *parts[0]; }
    const Expression& left() const { return *parts[0]; }
    const Expression& right() const { return *parts[1]; }
    const Expression& object() const { return *parts[0]; }
    const Expression& index() const { return *parts[1]; }
    /// An argument without its parameter's name.
    const Expression& unnamed() const { return kind == Named ? operand() : *this; }

    // Of a call.
    const Expression& callee() const { return *parts[0]; }
    List<Expression> arguments() const { return parts.subspan(kind == Call ? 1 : 0); }
    /// The name of the function or method; empty if it is no call.
    std::string_view calledName() const
    {
        return kind == Call && (callee().kind == Name || callee().kind == Member) ? callee().text : "";
    }
    /// What the method is called on; null if only its name is given.
    const Expression* receiver() const { return callee().kind == Member ? callee().parts[0] : nullptr; }
    /// The argument with that name, or else the one at that position; null if there is none.
    const Expression* argument(std::size_t position, std::string_view name) const
    {
        for (const Expression* given : arguments()) {
            if (given->kind == Named && given->text == name)
                return given->parts[0];
        }
        return position < arguments().size() && arguments()[position]->kind != Named ? arguments()[position] : nullptr;
    }
};

struct Declaration {
    std::string_view name;
    SourceRange range; ///< The range of the name.
    unsigned modifiers = 0;
    List<Expression> attributes; ///< Each is a call.

    bool has(unsigned modifier) const { return (modifiers & modifier) != 0; }
    /// The attribute with that name; null if there is none.
    const Expression* attribute(std::string_view wanted) const
    {
        for (const Expression* call : attributes) {
            if (call->calledName() == wanted)
                return call;
        }
        return nullptr;
    }
};

/// A variable, member, parameter or typedef. The value of an enum is one without a type.
struct Variable : Declaration {
    const TypeName* type = nullptr;
    bool isArray = false;
    const Expression* length = nullptr; ///< The length of an array, if it is given.
    const Expression* value = nullptr;  ///< `T x(a)` has `new T(a)`.
};

struct Statement {
    enum Kind : std::uint8_t {
        Block,
        Evaluate,
        Declare,
        If,
        For,     ///< It may lack a condition.
        Foreach, ///< Of two variables, the first is the index or key.
        While,
        Switch, ///< The Case labels are among its statements.
        Case,   ///< `default:` has no expression.
        Return,
        Break,
        Continue,
        Delete,
        Thread,
    };

    Kind kind = Block;
    SourceRange range;
    const Expression* expression = nullptr; ///< Its condition, subject or value.
    List<Statement> statements;             ///< All its children. The functions below give them by name.
    List<Variable> variables;

    bool isLoop() const { return kind == For || kind == Foreach || kind == While; }

    const Statement& thenBranch() const { return *statements[0]; }
    /// Null if the `if` has no `else`.
    const Statement* elseBranch() const { return statements.size() > 1 ? statements[1] : nullptr; }
    /// The statements before the first semicolon of a `for`.
    List<Statement> initialisers() const { return statements[0]->statements; }
    /// The statements after the second semicolon of a `for`.
    List<Statement> increments() const { return statements[1]->statements; }
    const Statement& loopBody() const { return *statements.back(); }
};

struct Function : Declaration {
    const TypeName* result = nullptr;
    List<Variable> parameters;
    const Statement* body = nullptr;
    std::uint32_t firstExpression = 0; ///< The id of the first expression within it.
    std::uint32_t expressionCount = 0;
};

/// A class or an enum.
struct ClassDeclaration : Declaration {
    bool isEnum = false;
    const TypeName* base = nullptr;
    List<Variable> typeParameters;
    List<Variable> fields;
    List<Function> methods;
};

struct SyntaxError {
    SourceRange range;
    std::string message;
};

/// Both count from 1. The column counts characters, not bytes.
struct LineAndColumn {
    int line = 0;
    int column = 0;
};

/// One file. It cannot be moved, since its tree points into it.
struct Script {
    std::string path;
    std::string source;
    std::vector<const ClassDeclaration*> classes;
    std::vector<const Variable*> typedefs;
    std::vector<const Variable*> globals;
    std::vector<const Function*> functions;
    std::vector<SyntaxError> errors;       ///< With any, the tree has only what could be read around them.
    std::optional<SourceRange> cutShortBy; ///< A condition that fails and is never closed.
    /// The words in code that an #ifdef leaves out, and the classes that are declared without a body.
    std::vector<std::string_view> skippedWords;
    bool lacksDependency = false; ///< Its project names a dependency whose scripts were not given.
    std::vector<std::uint32_t> lineStarts;
    std::pmr::monotonic_buffer_resource arena;

    LineAndColumn locate(std::uint32_t byte) const;
    int lineOf(std::uint32_t byte) const
    {
        return static_cast<int>(std::ranges::upper_bound(lineStarts, byte) - lineStarts.begin());
    }
    /// The line without its ending; empty if there is no such line.
    std::string_view line(int number) const;
    std::string_view textOf(SourceRange range) const
    {
        return std::string_view(source).substr(range.begin, range.end - range.begin);
    }
};

/// Visits each expression before its parts.
template <typename Visit>
void forEachExpression(const Expression& expression, const Visit& visit)
{
    visit(expression);
    for (const Expression* part : expression.parts)
        forEachExpression(*part, visit);
}

template <typename Visit>
void forEachExpression(const Statement& statement, const Visit& visit)
{
    for (const Variable* variable : statement.variables) {
        if (variable->value)
            forEachExpression(*variable->value, visit);
    }
    if (statement.expression)
        forEachExpression(*statement.expression, visit);
    for (const Statement* inner : statement.statements)
        forEachExpression(*inner, visit);
}

/// Whether the test holds for any expression in the node.
template <typename Node, typename Test>
bool anyExpression(const Node& node, const Test& test)
{
    bool found = false;
    forEachExpression(node, [&](const Expression& expression) { found = found || test(expression); });
    return found;
}

} // namespace walkerscope::enforce
