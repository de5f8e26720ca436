#pragma once

// What a piece of the user's code may have changed, had it run. It is read from the source, and errs towards too much.

#include "sim/enforce/names/Types.h"
#include "sim/enforce/run/Object.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace walkerscope::sim::scripted {

struct LostWork {
    /// The objects that a change may apply to, from the fewest to the most.
    enum Reach {
        NewObject,  ///< Only an object that the lost code would have made.
        Self,       ///< The object whose method did not run.
        OneMachine, ///< Any object on that machine.
        AllMachines,
    };

    template <typename Target>
    struct Change {
        const Target* target;
        Reach reach;
        bool operator==(const Change&) const = default;
    };

    std::vector<Change<enforce::Field>> writes;
    std::vector<Change<enforce::Class>> bumps;    ///< The layers whose methods may call BumpMe().
    std::vector<Change<enforce::Field>> invokers; ///< The members that may be invoked.
    mutable std::vector<std::optional<std::vector<Change<enforce::Field>>>> writesByType; ///< A cache, by Type::id.

    /// Those of the writes whose fields the object has.
    std::span<const Change<enforce::Field>> writesTo(const enforce::Object& object) const;
};

/// What is known of one program's source. Runs that follow each other on one thread may share it.
class SourceFacts {
public:
    struct Names {
        std::unordered_set<std::string_view> used;
        std::unordered_set<std::string_view> assigned;
    };

    explicit SourceFacts(const enforce::Program& program) : m_types(std::make_shared<enforce::Types>(program)) {}

    const std::shared_ptr<enforce::Types>& types() const { return m_types; }
    /// Follows the method from the statement at `firstByte`, or from the loop around it, into all the user's methods
    /// that it calls, sends or sets a timer for. `self` is the class of its object. `running` names a method that this
    /// statement has called already; it is empty if there is none.
    const LostWork& lostWorkOf(const enforce::Callable& method, const enforce::Type* self, LostWork::Reach reach,
                               std::uint32_t firstByte = 0, std::string_view running = {});
    /// The names in the function's body.
    const Names& namesIn(const enforce::Function& function);

private:
    std::shared_ptr<enforce::Types> m_types;
    std::map<
        std::tuple<const enforce::Callable*, const enforce::Type*, LostWork::Reach, std::uint32_t, std::string_view>,
        LostWork>
        m_work;
    std::unordered_map<const enforce::Function*, Names> m_names;
};

} // namespace walkerscope::sim::scripted
