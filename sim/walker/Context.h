#pragma once

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Frame.h"
#include "protocol/walker/WalkerEvents.h"
#include "sim/engine/Time.h"
#include "sim/walker/Flaws.h"
#include "sim/walker/Tuning.h"
#include "sim/walker/loadout/Catalogue.h"

namespace walkerscope::sim {

/// What every machine is built with.
struct Rules {
    Tuning tuning;
    Flaws flaws = Flaws::published();
    Catalogue catalogue;
    bool hardened = false; ///< For the one mend that no pitfall takes back: a spawn cancels an earlier scan.
};

/// One machine's clock, and its events of the present tick.
struct EventLog {
    std::string machine;
    Tick now = 0;
    std::uint64_t counter = 0;
    std::vector<Event> events;
};

/// What a rule sees of the machine that it runs on, while it deals with one walker (or none).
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

    /// Throws BadFrame for one more than a frame can hold.
    EventId note(const EventKind& kind, EventId cause, Values values = {}) const;

private:
    const Rules* m_rules;
    EventLog* m_log;
    EntityId m_walker;
};

} // namespace walkerscope::sim
