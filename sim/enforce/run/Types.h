#pragma once

// Types and methods as a running script needs them: templates filled in, and members given their places.

#include "sim/enforce/run/Heap.h"

#include <map>
#include <set>

namespace walkerscope::enforce {

class Library;
struct Native;

/// A type as a variable or a container has it.
struct TypeUse {
    const RunType* type = nullptr;
    bool isStrong = false;
};

/// Where names are looked up.
struct Scope {
    const Script* script = nullptr;
    Origin origin = Origin::Mod;
    const Class* layer = nullptr;  ///< Null outside any class, like the next.
    const RunType* type = nullptr; ///< The layer's class, with its template's arguments.

    /// The user's, and not the game's or the engine's.
    bool isUsers() const { return origin > Origin::Game; }
};

struct Field {
    const Variable* variable = nullptr;
    Scope scope;
    TypeUse use;
    int index = -1; ///< In an object's fields; -1 for a static one.
};

struct Callable {
    std::string name; ///< "Class.Method"
    const Function* function = nullptr;
    Scope scope;
    const Native* native = nullptr;
    const RunType* result = nullptr;
    std::vector<const RunType*> parameters{};
    bool hasOutParameters = false;

    bool isStatic() const { return !scope.layer || function->has(modifiers::isStatic); }
    Site site() const { return {scope.script, function->place.begin}; }
};

struct Layout {
    std::vector<Scope> layers; ///< The top one first.
    std::vector<Field> fields; ///< Those of an object, the base's first.
    std::unordered_map<std::string_view, Field> members;
    Container container = Container::None;
    TypeUse key;
    TypeUse item;
    bool lacksBase = false;
};

struct RunType {
    enum Kind : std::uint8_t { Any, Bool, Int, Float, String, Vector, Time, Typename, Function, FixedArray, Reference };

    Kind kind = Any;
    std::string name;                ///< With its arguments. `void` is Any.
    const Class* declared = nullptr; ///< Null for a class that no script declares.
    std::vector<TypeUse> arguments{};

    bool isVoid() const { return name == "void"; }
    bool isEnum() const { return declared && declared->declaration->isEnum; }
    bool isA(std::string_view base) const { return declared ? declared->isA(base) : name == base; }
    bool isA(const RunType& base) const;

private:
    friend class Types;
    mutable std::unique_ptr<Layout> m_layout;
    mutable std::map<std::string, std::vector<const Callable*>, std::less<>> m_methods;
};

/// Makes each when it is first asked for, so it is for one thread. The machines of a run share it.
class Types {
public:
    /// The program must have the library's declarations.
    Types(const Program& program, const Library& library) : m_program(program), m_library(library) {}

    const Program& program() const { return m_program; }
    const Library& library() const { return m_library; }

    /// Null unless it is a class, an enum, a typedef, a plain type or a parameter of the scope's template.
    const RunType* find(std::string_view name, const Scope& scope = {});
    /// Also for a name that nothing declares.
    const RunType& named(std::string_view name) { return *resolve(TypeName{name}, {}, 0).type; }
    TypeUse resolve(const TypeName& written, const Scope& scope);
    TypeUse typeOf(const Variable& variable, const Scope& scope);
    const RunType& fixedArrayOf(TypeUse item);

    const Layout& layoutOf(const RunType& type);
    /// Null if it has none.
    const Field* memberOf(const RunType& type, std::string_view name);
    /// All of that name, the nearest first.
    const std::vector<const Callable*>& methodsOf(const RunType& type, std::string_view name);
    /// A function of no class; null if there is none.
    const Callable* findFunction(std::string_view name);

    /// A copy that lives as long as this does.
    std::string_view keep(std::string text) { return *m_texts.insert(std::move(text)).first; }

private:
    TypeUse resolve(const TypeName& written, const Scope& scope, int depth);
    RunType::Kind kindOf(std::string_view name, const Class* declared) const;
    const RunType& intern(RunType::Kind kind, std::string name, const Class* declared, std::vector<TypeUse> arguments);
    const Callable& callableOf(const Function& function, const Scope& scope);

    const Program& m_program;
    const Library& m_library;
    std::map<std::string, RunType, std::less<>> m_types;
    std::map<std::pair<const TypeName*, const RunType*>, TypeUse> m_written;
    std::map<std::pair<const Function*, const RunType*>, Callable> m_callables;
    std::set<std::string, std::less<>> m_texts;
};

/// What a variable of that type starts with; null for an array.
ScriptValue defaultOf(const RunType& type);

} // namespace walkerscope::enforce
