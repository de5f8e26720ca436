#pragma once

// The names of many scripts together: which class is which, and what each inherits.

#include "sim/enforce/syntax/Parser.h"

#include <deque>
#include <functional>
#include <unordered_map>

namespace walkerscope::enforce {

/// In the order of loading.
enum class Origin { Engine, Game, Dependency, Mod, Stub };

struct Source {
    std::shared_ptr<const Script> script;
    Origin origin = Origin::Mod;
};

struct Class;

struct Method {
    const Class* owner = nullptr; ///< Null for a function of no class.
    const Function* function = nullptr;

    bool operator==(const Method&) const = default;
};

struct Member {
    const Class* owner = nullptr;
    const Variable* variable = nullptr;

    explicit operator bool() const { return variable != nullptr; }
};

/// One declaration of a class or an enum. A modded one is a layer on top of the one before, as a subclass is on its
/// base.
struct Class {
    const ClassDeclaration* declaration = nullptr;
    const Script* script = nullptr;
    Origin origin = Origin::Mod;
    const Class* parent = nullptr;
    std::vector<const Class*> children{};
    std::string_view missingBase{}; ///< Its own, or the class that it mods.
    /// Those of its declaration, sorted by name.
    std::vector<const Variable*> sortedFields{};
    std::vector<const Function*> sortedMethods{};

    std::string_view name() const { return declaration->name; }
    /// Whether the test holds for it or a class below it.
    bool inherits(const std::function<bool(const Class&)>& test) const;
    /// Likewise, for a class that is built on it.
    bool hasHeir(const std::function<bool(const Class&)>& test) const;
    /// Also by the name of a base that is missing.
    bool isA(std::string_view base) const;
    /// An object of one may be an object of the other.
    bool isRelatedTo(const Class& other) const { return isA(other.name()) || other.isA(name()); }
    /// No base is missing, and none is in a file with an error.
    bool isWhollyKnown() const;

    /// The nearest.
    Member member(std::string_view name) const;
    /// All of that name, the nearest first.
    std::vector<Method> methods(std::string_view name) const;
};

struct Type {
    std::string_view name{}; ///< After any typedefs; empty if it is unknown.
    const Class* declared = nullptr;
    std::vector<Type> arguments{};
    bool isArray = false;
    bool isClassName = false; ///< It stands for the class itself, as in Math.PI.

    /// int, float, bool, string or vector, where an enum is an int; empty for any other.
    std::string_view plainName() const;
};

class Program {
public:
    struct Problem {
        const Script* script;
        SyntaxError error;
    };
    static constexpr int deepestInheritance = 200;

    /// Of two classes of one name, the later is the one that counts. Our own sketch of the engine comes first.
    explicit Program(std::vector<Source> sources);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const std::vector<Source>& sources() const { return m_sources; }
    const std::deque<Class>& classes() const { return m_classes; }
    /// Classes that inherit from themselves, or from too many. They are taken to have a missing base.
    const std::vector<Problem>& problems() const { return m_problems; }

    /// Its top layer; null if there is none.
    const Class* findClass(std::string_view name) const;
    const Variable* findGlobal(std::string_view name) const;
    const Function* findFunction(std::string_view name) const;
    const Variable* findTypedef(std::string_view name) const;
    /// Of a variable or a function of no class.
    const Source& sourceOf(const Declaration& global) const { return *m_homes.at(&global); }

    Type resolve(const TypeName& written) const { return resolve(written, nullptr, {}, 0); }
    /// A type that is written in `owner`, for an object that is of it or built on it.
    Type resolveIn(const TypeName& written, const Class* owner, const Type& object) const;
    Type typeNamed(std::string_view name) const { return resolve({name}); }

private:
    Type resolve(const TypeName& written, const Class* generic, const std::vector<Type>& arguments, int depth) const;
    void addClasses(bool modded);
    void linkBases();
    void cutCycles();

    std::vector<Source> m_sources;
    std::deque<Class> m_classes;
    std::unordered_map<std::string_view, const Class*> m_tops;
    std::unordered_map<std::string_view, const Variable*> m_typedefs;
    std::unordered_map<std::string_view, const Variable*> m_globals;
    std::unordered_map<std::string_view, const Function*> m_functions;
    std::unordered_map<const Declaration*, const Source*> m_homes;
    std::vector<Problem> m_problems;
};

} // namespace walkerscope::enforce
