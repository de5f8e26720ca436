#pragma once

#include "sim/enforce/names/Type.h"

#include <unordered_set>

namespace walkerscope::enforce {

/// A name that no script declares, and that no missing script could declare either.
struct UndeclaredName {
    enum Kind { Variable, Function, Class, Member, Method };

    Kind kind = Variable;
    std::string_view name;
    SourceRange range;
    const enforce::Class* owner = nullptr;  ///< The class that it was looked up in; null outside any class.
    std::vector<std::string_view> locals{}; ///< The locals that were in scope.

    /// Like "Till has no member m_iCions".
    std::string message() const;
};

/// Decides whether a name that was not found is a mistake, or may be declared by a script that is missing.
class UnknownNames {
public:
    explicit UnknownNames(const Program& program) : m_program(program) {}

    /// Whether all members of the class are known: no base is missing or only sketched, and no dependency that could
    /// mod it is missing.
    bool knowsAllMembersOf(const Class& owner);
    /// Whether all classes, global functions and global variables are known.
    bool knowsAllGlobals();
    /// Whether the name stands in code that was not read: behind an #ifdef, in a file with an error, or in a class that
    /// a later one has replaced.
    bool isInUnreadCode(std::string_view name);
    /// Whether the game's scripts write `owner.member`. The engine gives some enums more values than scripts declare.
    bool isUsedByGame(std::string_view owner, std::string_view member);
    bool lacksDependency();

    /// The declared name that the undeclared one was most likely meant to be; empty if none is near.
    std::string nearestTo(const UndeclaredName& undeclared) const;

private:
    const Program& m_program;
    std::optional<bool> m_lacksDependency;
    std::optional<std::unordered_set<std::string_view>> m_unreadWords;
    std::unordered_map<std::string_view, std::unordered_set<std::string_view>> m_membersUsedByGame; ///< By owner.
};

} // namespace walkerscope::enforce
