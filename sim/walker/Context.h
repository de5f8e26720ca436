#pragma once

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Frame.h"
#include "protocol/walker/WalkerEvents.h"
#include "sim/engine/Time.h"
#include "sim/walker/Flaws.h"
#include "sim/walker/Tuning.h"
#include "sim/walker/loadout/Catalogue.h"

namespace walkerscope::sim {

/// The rule settings that all machines share.
struct Rules {
    Tuning tuning;
    Flaws flaws = Flaws::published();
    Catalogue catalogue;
    bool hardened = false; ///< Enables the one fix that no pitfall undoes: a spawn cancels an earlier scan.
};

/// One machine's clock, and its events in the current tick.
struct EventLog {
    std::string machine;
    Tick now = 0;
    std::uint64_t counter = 0;
    std::vector<Event> events;
};

/// A rule's view of the machine that it runs on, while it handles one walker (or none).
class Context {
public:
    Context(const Rules& rules, EventLog& log, EntityId walker) : m_rules(&rules), m_log(&log), m_walker(walker) {}

    const Tuning& tuning() const { return m_rules->tuning; }
    const Catalogue& catalogue() const { return m_rules->catalogue; }
    bool has(Flaw flaw) const { return m_rules->flaws.has(flaw); }
    bool hardened() const { return m_rules->hardened; }
    Tick now() const { return m_log->now; }
    const std::string& machine() const { return m_log->machine; }
    EntityId walker() const { return m_walker; }
    Context about(EntityId walker) const { return {*m_rules, *m_log, walker}; }

    /// Records an event and returns its id. Throws BadFrame if the frame's event limit is exceeded.
    EventId note(const EventKind& kind, EventId cause, Values values = {}) const;

private:
    const Rules* m_rules;
    EventLog* m_log;
    EntityId m_walker;
};

} // namespace walkerscope::sim
