#pragma once

#include "inspector/analysis/evidence/lag/Observations.h"

namespace walkerscope::analysis {

class ValueHistory;

/// Matches the changes of one client's replicated values with the server's.
class ValueArrivals {
public:
    explicit ValueArrivals(const Evidence& evidence) : m_evidence(evidence) {}

    void follow(const EntitySlice& slice, RowMask rows, Observations& observed);
    // See Lag.
    bool isAtRest(const EntitySlice& slice) const;
    void carryOver(const Rest& rest);
    /// Drops what is known of a copy that was removed at the tick, unless it has come back.
    void forget(EntityId entity, Tick tick);

private:
    struct Held {
        Value value;
        Tick lastSeen = 0;
        Tick heard = 0; ///< The server's changes up to this tick have arrived, or have been overtaken.
        Tick nextMatch = 0;
        std::optional<Tick> copyMade{}; ///< Set while this is the value that the copy began with.
    };

    void followField(const EntitySlice& slice, RowMask rows, const FieldInfo& field, Observations& observed);
    Held firstValue(const EntitySlice& slice, Tick tick, Value value) const;
    std::optional<Delivery> deliveryOf(const Series& client, const Held& before, const Value& value, Tick tick,
                                       double tolerance) const;
    std::optional<Delivery> leadOf(const Series& server, const Value& value, Tick tick, double tolerance) const;
    Delivery deliveryIn(const ValueHistory& history, std::size_t run, const Held& before, Tick tick) const;
    std::optional<bool> cameWithSnapshot(const Series& client, const Delivery& delivery, Tick lastSeen) const;
    bool isCorrection(const Series& client, const Value& from, const Value& to, Tick tick, double tolerance) const;

    const Evidence& m_evidence;
    std::map<std::pair<EntityId, FieldId>, Held> m_held;
    FieldId m_fieldCount = 0;
    std::vector<const FieldInfo*> m_replicated;
};

} // namespace walkerscope::analysis
