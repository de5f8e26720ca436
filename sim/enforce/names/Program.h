#pragma once

// The names of many scripts together: which class is which, and what each inherits.

#include "sim/enforce/names/HashTable.h"
#include "sim/enforce/syntax/Parser.h"

#include <bitset>
#include <deque>
#include <functional>
#include <unordered_map>

namespace walkerscope::enforce {

/// Where a script comes from, in the order of loading.
enum class Origin { Engine, Game, Dependency, Mod, Stub };

struct Source {
    std::shared_ptr<const Script> script;
    Origin origin = Origin::Mod;
};

struct Class;

struct Method {
    const Class* owner = nullptr; ///< Null for a global function.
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
    std::string_view missingBase{}; ///< The name of its base, or of the class that it mods, if no script declares that.
    std::size_t inheritedFields = 0; ///< How many instance fields the layers below it have.
    /// The declaration's own members, sorted by name.
    std::vector<const Variable*> sortedFields{};
    std::vector<const Function*> sortedMethods{};
    /// Has a bit set for the name of each of those members, so that most look-ups can skip the layer.
    std::bitset<512> nameFilter{};

    static std::size_t filterBitOf(std::string_view name) { return tableHashOf(name) % decltype(nameFilter)().size(); }

    std::string_view name() const { return declaration->name; }
    /// Whether the test holds for this class or one of its bases.
    bool inherits(const std::function<bool(const Class&)>& test) const;
    /// Whether the test holds for a class that is built on this one.
    bool hasSubclass(const std::function<bool(const Class&)>& test) const;
    /// Whether this class or a base has that name. A missing base counts too.
    bool isA(std::string_view base) const;
    bool isA(const Class& base) const;
    /// Whether an object of one class may be an object of the other.
    bool isRelatedTo(const Class& other) const { return isA(other.name()) || other.isA(name()); }
    /// Whether all its properties, RPCs and saved values are known. They are not if a base is missing, is in a file
    /// with an error, or is our own sketch of a class of the game's.
    bool isWhollyKnown() const;
    /// The nearest member with that name.
    Member member(std::string_view name) const;
    /// All methods with that name, the nearest first.
    std::vector<Method> methods(std::string_view name) const;
};

inline bool isInstanceField(const Variable* member)
{
    return !member->has(modifiers::isStatic | modifiers::isConst);
}

class Program {
public:
    struct Problem {
        const Script* script;
        SyntaxError error;
    };
    static constexpr int deepestInheritance = 200;

    /// Of two classes with one name, the later one counts. Our own declarations of the engine come first.
    explicit Program(std::vector<Source> sources);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    const std::vector<Source>& sources() const { return m_sources; }
    const std::deque<Class>& classes() const { return m_classes; }
    /// Classes that inherit from themselves, or from too many. They are taken to have a missing base.
    const std::vector<Problem>& problems() const { return m_problems; }

    /// The class's top layer; null if there is no such class.
    const Class* findClass(std::string_view name) const;
    /// Our own declaration of a class of the engine, also where the game's has replaced it; null if there is none.
    const Class* findEngineClass(std::string_view name) const;
    const Variable* findGlobal(std::string_view name) const;
    /// The overloads of a function outside any class, the latest first.
    std::span<const Function* const> findFunctions(std::string_view name) const;
    const Variable* findTypedef(std::string_view name) const;
    /// The file of a global variable or function.
    const Source& sourceOf(const Declaration& global) const { return *m_homes.at(&global); }

private:
    void addFunction(const Function& function, const Source& source);
    void addClasses(bool modded);
    void linkBases();
    void cutCycles();

    std::vector<Source> m_sources;
    std::deque<Class> m_classes;
    HashTable<std::string_view, const Class*> m_tops;
    HashTable<std::string_view, const Variable*> m_typedefs;
    HashTable<std::string_view, const Variable*> m_globals;
    HashTable<std::string_view, const Class*> m_engineClasses;
    std::unordered_map<std::string_view, std::vector<const Function*>> m_functions;
    std::unordered_map<const Declaration*, const Source*> m_homes;
    std::vector<Problem> m_problems;
};

} // namespace walkerscope::enforce
