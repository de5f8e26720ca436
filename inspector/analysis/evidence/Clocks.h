#pragma once

#include "inspector/analysis/evidence/Evidence.h"

namespace walkerscope::analysis {

/// Finds the clients whose clock cannot be right: they have a value before the server does, or an effect before its
/// cause. One that is only late may have a bad link, and is left to the checks.
class Clocks {
public:
    /// With `machines`, it is sure to find only the wrong clocks among those.
    explicit Clocks(Evidence& evidence, std::vector<MachineId> machines = {})
        : m_evidence(evidence), m_machines(std::move(machines))
    {
    }

    /// Tells the evidence of the wrong clocks in these ticks, reading a little ahead but not past `last`. To be called
    /// for rising ticks.
    void judge(TickRange ticks, Tick last);

private:
    /// What one change on a client says of its clock.
    struct Sign {
        enum Kind {
            InTime,
            Unexplained, ///< The server never has the value, so no clock accounts for it.
            Early,       ///< It may be chance, so it takes two that agree.
            Matching,    ///< The server makes the very same change later. One will do for a clock never seen right.
            Certain,     ///< An effect before its cause, which no wrong value can explain.
        };
        Kind kind;
        Tick tick;
        Tick lead = 0;     ///< How much later the server has it.
        FieldId field = 0; ///< Of an early or matching one.
    };

    struct Client {
        std::vector<Sign> signs;
        std::map<std::pair<EntityId, FieldId>, std::pair<Tick, Value>> lastValues;
        Tick launchBegan = 0; ///< The next two are about this launch.
        bool wasRight = false;
        std::optional<Tick> lead;
        int searches = 0; ///< In the present ticks.
    };

    void read(TickRange ticks);
    void readValues(const EntitySlice& slice, RowMask rows, const FieldInfo& field);
    void readChange(const EntitySlice& slice, int row, const FieldInfo& field, const Value& from, const Value& value);
    void readPosition(const EntitySlice& slice, RowMask rows);
    void readSnapshots(const EntitySlice& slice, RowMask rows);
    void readEvent(MachineId machine, const Event& event);
    void decide(MachineId machine, Client& client, TickRange launch, TickRange ticks);

    Evidence& m_evidence;
    std::vector<MachineId> m_machines;
    std::map<MachineId, Client> m_clients;
    Tick m_next = 0; ///< The first tick that has not been read.
};

/// For a finished recording.
std::vector<WrongClock> findWrongClocks(const Recording& recording, int threads = 1, const Progress& progress = {});

/// What is wrong, and the --offset that would mend it, for logs that were imported with `givenOffset`.
std::string describe(const WrongClock& clock, int tickRate, std::int64_t givenOffset = 0);

} // namespace walkerscope::analysis
