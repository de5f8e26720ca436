#pragma once

#include "sim/enforce/run/Host.h"
#include "sim/scripted/machine/LostWork.h"

#include <map>
#include <set>

namespace walkerscope::sim::scripted {

class Machine;

/// The calls of one run that needed something unknown. Each ends by itself, and all that it might have changed becomes
/// unknown, so that no finding rests on work that was not done.
class StoppedCalls {
public:
    struct Stop {
        std::string reason;     ///< With its position and machine.
        std::string_view needs; ///< The source of the unknown; empty if no answer would help.
        enforce::Site site;
        std::string_view lacksClass{}; ///< Set if a method of this class was called on an unknown object.
        const enforce::Variable* nullMember = nullptr;
        const enforce::Function* voidedBy = nullptr; ///< The method whose earlier stop has made the value unknown.
    };

    /// The first stop at each statement.
    std::vector<Stop> stops;

    /// Handles a fault that has ended a call. `message` says what the scenario must add.
    void end(Machine& machine, const enforce::Fault& fault, const std::string& message);
    /// Handles a method of the user's that is not run, while its caller goes on.
    void skip(Machine& machine, const enforce::Callable& method, const enforce::ScriptValue& self);

private:
    /// Code that did not run.
    struct Rest {
        const enforce::Callable* method;
        enforce::Ref self; ///< Null if it may be any object.
        std::uint32_t firstByte = 0;
        std::string_view running{}; ///< The method that the statement at `firstByte` was calling.
    };

    void note(Machine& machine, const enforce::Fault& fault, const std::string& message,
              std::string_view lacksClass = {});
    void forget(Machine& machine, std::vector<Rest> rests, std::string_view source);

    const enforce::Function* voiderOf(std::string_view source) const;

    std::map<std::string, const enforce::Function*, std::less<>>
        m_voiders; ///< By the source of what they left unknown.
    std::set<std::tuple<std::string, const enforce::Script*, std::uint32_t>> m_noted; ///< By machine and statement.
};

} // namespace walkerscope::sim::scripted
