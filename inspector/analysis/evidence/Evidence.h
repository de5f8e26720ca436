#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/evidence/Copies.h"
#include "protocol/model/Producer.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Queries.h"

#include <cmath>

namespace walkerscope::analysis {

/// The run went on before the recording's first tick.
bool isClip(const Recording& recording);

/// What the checks may rest on: a recording's states and events, as far as it knows them, and its tuning and
/// catalogue. Beyond Knowledge.h, it tells a value that a record vouches for from one that is only still shown, and
/// knows whose clock cannot be right.
class Evidence {
public:
    explicit Evidence(const Recording& recording) : m_recording(recording) {}
    Evidence(const Evidence&) = delete;
    Evidence& operator=(const Evidence&) = delete;

    const Recording& recording() const { return m_recording; }
    const std::string& machineName(MachineId machine) const { return m_recording.machines()[machine].name; }
    bool isServer(MachineId machine) const { return m_recording.machines()[machine].role == Role::Server; }
    /// The simulation reports every field and every kind of event, so what it does not report has not happened.
    bool reportsEverything() const { return m_producer == Producer::Simulation; }
    bool isFromLogs() const;
    bool isOfScripts() const { return m_producer == Producer::Scripts; }
    bool isClip() const { return analysis::isClip(m_recording); }
    /// Whether an episode that shows at this tick is left to the whole run, since a clip begins here.
    bool mayHaveBegunBefore(Tick tick) const
    {
        return !m_judgesOngoing && isClip() && tick == m_recording.ticks().first;
    }
    /// From now on, an episode that is under way at a clip's first tick counts as beginning there.
    void judgeOngoingEpisodes() { m_judgesOngoing = true; }
    /// The run went on, or may have, after the recording's last tick.
    bool endsEarly() const;
    bool hasEvents(const EventKind& kind) const { return eventCountField(m_recording, kind, 1).has_value(); }

    Tick ticksOf(double seconds) const { return std::llround(seconds * m_recording.header().tickRate); }
    Tick allowedLag() const { return m_allowedLag; }
    /// How far a game's clocks may be from its server's.
    Tick allowedSkew() const { return reportsEverything() ? 0 : ticksOf(0.5); }

    // Slices stay valid until forgetSlices().

    /// The copy whose values hold at the tick; null where nothing is known of the machine.
    const EntitySlice* sliceAt(MachineId machine, EntityId entity, Tick tick) const;
    /// With the machine's nearest frame from the tick on, going that way, whatever lies between; null if it has none.
    const EntitySlice* nearestSlice(MachineId machine, EntityId entity, Tick tick, Direction direction) const;
    const EntitySlice& sliceOf(const Recording::ChunkPtr& chunk, MachineId machine, EntityId entity) const;
    const EntitySlice* serverSlice(EntityId entity, Tick tick) const;
    void forgetSlices() { m_slices.clear(); }
    /// Between two entities, of a crowd whose slices would take too much memory.
    void forgetSlicesIfMany()
    {
        constexpr std::size_t mostSlices = 4096;
        if (m_slices.size() > mostSlices)
            forgetSlices();
    }

    /// What the server last told of the field. If it only samples it, that may be from a while before the tick.
    template <typename T>
    std::optional<T> onServer(EntityId entity, Field<T> field, Tick tick) const
    {
        const EntitySlice* slice = serverSlice(entity, tick);
        return slice ? slice->get(field, slice->chunk().rowAt(tick)) : std::nullopt;
    }

    /// The rows in which the field is known to have its value at that very tick.
    RowMask backed(const EntitySlice& slice, FieldId field) const;
    /// Likewise, for a watch of any type.
    RowMask backedInAnyType(const EntitySlice& slice, FieldId field) const;
    /// Whether the field's value at the tick comes from one record only, and ended its line, so that a cut would not
    /// show.
    bool mayBeCut(const Series& series, Tick tick) const;
    /// Whether the entity's values in the machine's frame at the tick are known to hold until its next frame.
    bool isLoggedOnChange(MachineId machine, EntityId entity, Tick tick) const;
    /// The rows in which the machine shows anew that it has the entity.
    RowMask renewed(const EntitySlice& slice) const;

    /// The last such event in the range for which `matches` is true.
    std::optional<Event> lastEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                   const std::function<bool(const Event&)>& matches = {}) const;
    std::optional<Event> firstEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                    const std::function<bool(const Event&)>& matches = {}) const;
    /// Whether the machine's frames cover the range, and it kept its copy of the entity throughout.
    bool watched(MachineId machine, EntityId entity, TickRange range) const;

    /// The tick of the machine's frame before this row; none at its first frame and after a gap.
    std::optional<Tick> tickBefore(const EntitySlice& slice, int row) const;
    /// Whether something may have begun unseen before this row: it follows a loss, or is the first of a clip.
    bool followsCut(const EntitySlice& slice, int row) const;

    const Copies& copies() const { return m_copies; }
    Copies& copies() { return m_copies; }

    /// Whether the machine's ticks in the range can be compared with another's.
    bool clockIsRight(MachineId machine, TickRange range) const;
    /// By rising tick.
    void distrustClock(MachineId machine, TickRange range, std::int64_t offset);
    const std::vector<WrongClock>& wrongClocks() const { return m_wrongClocks; }

private:
    std::optional<Event> findEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                   Direction direction, const std::function<bool(const Event&)>& matches) const;
    const EntitySlice* cachedSlice(MachineId machine, EntityId entity, Tick tick) const;
    std::optional<Tick> frameBefore(const EntitySlice& slice, int row) const;

    const Recording& m_recording;
    Producer m_producer = producerOf(m_recording.header());
    Tick m_allowedLag = allowedLagOf(m_recording.header());
    mutable std::map<std::tuple<MachineId, EntityId, Tick>, EntitySlice> m_slices; ///< By the chunk's first tick.
    Copies m_copies{*this};
    std::vector<WrongClock> m_wrongClocks;
    bool m_judgesOngoing = false;
};

/// Whether the machine knows the field at some tick, for that entity or else for any.
bool everKnows(const Recording& recording, MachineId machine, const FieldInfo& field,
               std::optional<EntityId> entity = {});
/// On a machine of that role, or on any.
bool everKnows(const Recording& recording, std::optional<Role> role, const FieldInfo& field);
/// The fields and watches of the game that some machine knows, to offer for one that is mistyped.
std::vector<std::string> knownNames(const Recording& recording);

} // namespace walkerscope::analysis
