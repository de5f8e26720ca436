#pragma once

// Types, fields and methods with their templates filled in. Types makes them.

#include "sim/enforce/names/Program.h"

namespace walkerscope::enforce {

struct Type;

/// A position in a script.
struct Site {
    const Script* script = nullptr; ///< Null for none.
    std::uint32_t byte = 0;

    int line() const { return script->lineOf(byte); }
    bool operator==(const Site&) const = default;
};

/// The type of a variable or of a container's items, and whether that holds its object strongly.
struct TypeUse {
    const Type* type = nullptr;
    bool isStrong = false;
};

/// Where names are looked up.
struct Scope {
    const Script* script = nullptr;
    Origin origin = Origin::Mod;
    const Class* layer = nullptr; ///< Null outside any class.
    const Type* type = nullptr;   ///< The layer's class, with its template arguments. Null outside any class.

    /// Whether the code is the user's, and not the game's or the engine's.
    bool isUserCode() const { return origin > Origin::Game; }
};

/// A member, a global variable or a static local.
struct Field {
    const Variable* variable = nullptr;
    Scope scope;
    TypeUse use;
    bool isStatic = false;
    std::size_t index = 0; ///< Among an object's fields, or among a machine's statics.

    /// Like "Class.member".
    std::string fullName() const;
};

/// A method or a global function.
struct Callable {
    std::string name; ///< "Class.Method"
    const Function* function = nullptr;
    Scope scope;
    std::size_t id = 0; ///< Counts the callables of one Types.
    const Type* result = nullptr;
    std::vector<const Type*> parameters{};
    bool hasOutParameters = false;

    bool isStatic() const { return !scope.layer || function->has(modifiers::isStatic); }
    bool isConstructor() const { return scope.layer && function->name == scope.layer->name(); }
    bool isOut(std::size_t parameter) const
    {
        return parameter < parameters.size() && function->parameters[parameter]->has(modifiers::isOut);
    }
    Method method() const { return {scope.layer, function}; }
    Site site() const { return {scope.script, function->range.begin}; }
};

using Callables = std::vector<const Callable*>;

enum class Container : std::uint8_t { None, Array, Set, Map };

/// What a type is built from.
struct Layout {
    std::vector<Scope> layers; ///< The top one first.
    Container container = Container::None;
    TypeUse key;
    TypeUse item;
    bool lacksBase = false;
};

/// What one name means in a class.
struct NamedMembers {
    const Field* field = nullptr;
    Callables methods; ///< The nearest first.
};

struct Type {
    enum Kind : std::uint8_t { Any, Bool, Int, Float, String, Vector, Time, Typename, Function, FixedArray, Reference };

    Kind kind = Any;                 ///< `void` and `auto` are Any. An enum is an Int.
    std::string name;                ///< With its template arguments.
    const Class* declared = nullptr; ///< Null for a class that no script declares.
    std::vector<TypeUse> arguments{};
    std::size_t id = 0;              ///< Counts the types of one Types.
    std::int32_t defaultInteger = 0; ///< The first value of a variable of an Int type.

    bool isVoid() const { return name == "void"; }
    bool isEnum() const { return declared && declared->declaration->isEnum; }
    bool isNumber() const { return kind == Bool || kind == Int || kind == Float; }
    /// Whether its values are objects: of a class, or arrays of a fixed length.
    bool isObject() const { return kind == FixedArray || kind == Reference; }
    /// Whether its declaration does not say what a variable of this type holds. A class that no script declares may be
    /// an enum.
    bool isOpen() const { return kind == Any || (kind == Reference && !declared); }
    /// Whether it is the type of a list in braces, which becomes whatever it is assigned to.
    bool isList() const { return kind == FixedArray && arguments[0].type->kind == Any; }
    bool isA(std::string_view base) const { return declared ? declared->isA(base) : name == base; }
    bool isA(const Type& base) const;
    /// "int", "float", "bool", "string" or "vector", where an enum is an int; empty for any other type.
    std::string_view plainName() const;

private:
    friend class Types;

    mutable std::optional<Layout> m_layout;
    mutable std::optional<std::vector<const Field*>> m_fields;
};

/// Whether a value of the type may keep an object alive.
inline bool mayHoldObject(const Type& type)
{
    return type.isObject() || type.isOpen();
}

} // namespace walkerscope::enforce
