#pragma once

#include "recordings/import/merge/CauseInference.h"
#include "recordings/import/merge/MachineLog.h"
#include "recordings/import/survey/Survey.h"

namespace walkerscope::logs {

/// A frame of a finished log waits this long for records that are out of order.
inline constexpr Tick holdBack = 3 * logTickRate;

/// Turns all machines' records of one mission into frames. It gives entities and events their ids, links causes, and
/// keeps only the last few seconds.
class MissionLog {
public:
    struct Setup {
        const Survey& survey;
        /// If set, missions come one after another, and a log's remaining records of an earlier one are left out.
        bool growing;
        FramePool& frames;
        Notify notify;
        std::function<void(std::size_t mission, LoggedFrame)> takeFrame;
        std::function<void(std::size_t mission, const std::string& machine, Gap)> takeGap;
    };

    /// All missions share the setup, which must outlive this object.
    MissionLog(const Setup& setup, std::size_t mission) : m_setup(setup), m_mission(mission) {}

    void add(Entry&& entry);
    /// Outputs the frames up to the tick, of one machine or of all.
    void release(Tick until, const std::string& only = {});
    /// Adds a gap for records that were lost after the machine's last record.
    void loseEnd(const std::string& name);
    void finish();

private:
    /// A machine counts its events from 1 each time it starts, so each launch gets counters of its own.
    struct Launch {
        const LogSegment* segment;
        std::uint64_t idOffset;
        Tick began;
    };

    struct NamedEntity {
        EntityId id = noEntity;
        const std::string* kind = nullptr; ///< In the form that Entity::kind uses.
    };

    struct Machine {
        MachineLog log;
        std::uint64_t lastSpareId;
        std::uint64_t highestId = 0;
        std::vector<Launch> launches;
        std::set<std::uint64_t> recentIds;
        std::set<std::string> watches;
        Tick latest = -1;
        std::uint64_t lastPrintId = 0;
        std::int64_t leftOut = 0;                ///< The records left out since its last entry.
        std::array<KeyCache<bool>, 2> counted{}; ///< The watches of the machine, and of its entities.
    };

    Machine& machineOf(const std::string& name);
    /// Finds or creates an entity. `kind` is empty if the record names none. The same name with another kind is another
    /// entity. Returns null for a name that no log's records have.
    const NamedEntity* entityOf(const std::string& name, const std::string& kind);
    void nameEntities(Entry& entry);
    /// Counts the name of a watch or a kind of event. Throws Error past a limit.
    void countName(const std::string& name, bool isEvent, bool ofEntity);
    /// Counts a machine's watch. Throws Error past a limit.
    void countWatch(Machine& machine, const StateValue& watch, bool ofEntity);
    void dropWatchesPastLimits(Machine& machine, Entry& entry);
    std::uint64_t counterFor(Machine& machine, const Entry& entry);
    void pointAtLaunch(Event& event) const;
    void release(Machine& machine, Tick until);

    const Setup& m_setup;
    std::size_t m_mission;
    std::map<std::string, Machine> m_machines;
    ByName<Machine*> m_machinesByName; ///< Quicker to search.
    const std::pair<const std::string, Machine*>* m_lastAsked = nullptr;
    std::set<std::string, std::less<>> m_kinds;
    ByName<std::vector<NamedEntity>> m_entities; ///< By name, the latest last.
    EntityId m_lastEntity = noEntity;
    std::set<std::tuple<std::string, bool, bool>> m_names;

    CauseInference m_causes;
    std::size_t m_playersReported = 0;
};

} // namespace walkerscope::logs
