#include "sim/survey/Origins.h"

#include <set>

namespace walkerscope::sim::survey {
namespace {

using enforce::CallEdge;
using enforce::Entry;
using enforce::Side;

bool happensDuringPlay(const enforce::Routine& routine, const Entry& entry)
{
    switch (entry.kind) {
    case Entry::Save:
    case Entry::Load:
    case Entry::SetUp:
    case Entry::TearDown:
    case Entry::ActionQuery:
    case Entry::PropertyCallback: return false;
    case Entry::Uncalled: return !routine.method.function->has(enforce::modifiers::isHidden);
    case Entry::Rpc:
        return std::ranges::count(routine.callers, CallEdge::Rpc, &CallEdge::kind) > 0 ||
               !routine.method.function->has(enforce::modifiers::isHidden);
    default: return true;
    }
}

} // namespace

std::vector<Origin> originsOf(const enforce::Routine& routine, const enforce::EdgeTest& follows)
{
    std::vector<Origin> origins;
    std::vector<std::pair<const enforce::Routine*, Side>> pending{{&routine, Side::Any}};
    std::set seen(pending.begin(), pending.end());
    const auto note = [&origins](const enforce::Routine* root, Entry::Kind kind, Side side, bool isGuess) {
        // Where a guard leaves only the server, it does not matter who else may call.
        if (side != Side::Nowhere)
            origins.push_back({root, kind, side, isGuess && side != Side::Server});
    };
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto [at, wanted] = pending[next];
        const Side side = both(wanted, at->home);
        if (at->entry && happensDuringPlay(*at, *at->entry))
            note(at, at->entry->kind, both(side, at->entry->side), at->entry->isGuess);
        for (const CallEdge* call : at->callers) {
            if (call->kind == CallEdge::Callback)
                note(at, Entry::Callback, both(side, call->side()), true);
            else if (call->kind == CallEdge::RepeatingTimer)
                note(at, Entry::Timer, both(side, call->side()), false);
            else if (const std::pair caller(call->within, both(side, call->guard.side));
                     staysOnMachine(*call) && caller.second != Side::Nowhere && follows(*call) &&
                     seen.insert(caller).second)
                pending.push_back(caller);
        }
    }
    return origins;
}

} // namespace walkerscope::sim::survey
