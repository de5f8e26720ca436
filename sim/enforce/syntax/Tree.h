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

/// Bytes of a script's source.
struct Place {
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
    List<TypeName> arguments;
    bool isStrong = false;
    bool isArray = false; ///< As in `float[]`.
};

struct Expression {
    enum Kind : std::uint8_t {
        Integer,
        Float,
        String, ///< `text` is what stands between the quotes.
        Bool,
        Null,
        Name,    ///< Also this, super and vanilla.
        Generic, ///< `type`, which has arguments, where a class is named.
        Member,  ///< `text` of the one part.
        Index,
        Call,  ///< What is called, then the arguments.
        Named, ///< An argument for the parameter `text`.
        New,   ///< `type`, with the arguments.
        Cast,
        Items,  ///< Between braces.
        Prefix, ///< `text` is the operator, as in the next three.
        Postfix,
        Binary,
        Assign,
    };

    Kind kind = Null;
    Place place;
    std::string_view text;
    List<Expression> parts;
    const TypeName* type = nullptr;

    bool isName(std::string_view name) const { return kind == Name && text == name; }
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
    /// The argument of that name, or else the one at that place; null if there is none.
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
    Place place; ///< Of the name.
    unsigned modifiers = 0;
    List<Expression> attributes; ///< Each is a call.

    bool has(unsigned modifier) const { return (modifiers & modifier) != 0; }
    /// Null if it has none of that name.
    const Expression* attribute(std::string_view wanted) const
    {
        for (const Expression* call : attributes) {
            if (call->calledName() == wanted)
                return call;
        }
        return nullptr;
    }
};

/// Also a member, a parameter, a typedef, or without a type the value of an enum.
struct Variable : Declaration {
    const TypeName* type = nullptr;
    bool isArray = false;
    const Expression* length = nullptr; ///< Of an array, if it is given.
    const Expression* value = nullptr;  ///< `T x(a)` has `new T(a)`.
};

struct Statement {
    enum Kind : std::uint8_t {
        Block,
        Evaluate,
        Declare,
        If,      ///< The statement for true, and perhaps that for false.
        For,     ///< The start, the step and the body. It may lack a condition.
        Foreach, ///< The body. Of two variables, the first is the index or key.
        While,
        Switch, ///< Its statements, with the labels among them.
        Case,   ///< Without an expression, default.
        Return,
        Break,
        Continue,
        Delete,
        Thread,
    };

    Kind kind = Block;
    Place place;
    const Expression* expression = nullptr;
    List<Statement> statements;
    List<Variable> variables;

    bool isLoop() const { return kind == For || kind == Foreach || kind == While; }
};

struct Function : Declaration {
    const TypeName* result = nullptr;
    List<Variable> parameters;
    const Statement* body = nullptr;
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
    Place place;
    std::string message;
};

/// Both count from 1, and the column counts letters.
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
    std::vector<SyntaxError> errors; ///< With any, the tree has only what could be read around them.
    std::optional<Place> cutShortBy; ///< A condition that fails and is never closed.
    std::vector<std::uint32_t> lineStarts;
    std::pmr::monotonic_buffer_resource arena;

    LineAndColumn locate(std::uint32_t byte) const;
    int lineOf(std::uint32_t byte) const
    {
        return static_cast<int>(std::ranges::upper_bound(lineStarts, byte) - lineStarts.begin());
    }
    /// Without its ending; empty if there is none of that number.
    std::string_view line(int number) const;
    std::string_view textOf(Place place) const
    {
        return std::string_view(source).substr(place.begin, place.end - place.begin);
    }
};

/// Each before its parts.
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

/// Whether the test holds for it, or for any expression within it.
template <typename Node, typename Test>
bool anyExpression(const Node& node, const Test& test)
{
    bool found = false;
    forEachExpression(node, [&](const Expression& expression) { found = found || test(expression); });
    return found;
}

} // namespace walkerscope::enforce
