#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/evidence/Copies.h"
#include "protocol/model/Producer.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/Queries.h"

#include <cmath>

namespace walkerscope::analysis {

class Lag;
class Lives;

/// Returns whether the run began before the recording's first tick.
bool isClip(const Recording& recording);

/// The facts that checks may rely on: a recording's known states and events, its tuning and its catalogue. In addition
/// to Knowledge.h, it distinguishes a value that is *backed* by a record at that tick from one that is only held from
/// an earlier record, and it knows which clocks are wrong and how far each client lags.
class Evidence {
public:
    explicit Evidence(const Recording& recording);
    ~Evidence();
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
    /// Returns whether a clip begins at this tick, so that an episode seen here is left to the full recording.
    bool mayHaveBegunBefore(Tick tick) const
    {
        return !m_judgesOngoing && isClip() && tick == m_recording.ticks().first;
    }
    /// From now on, treats an episode that is in progress at a clip's first tick as beginning there.
    void judgeOngoingEpisodes() { m_judgesOngoing = true; }
    /// Whether copies that rest may be passed over, where looking at them would change nothing.
    bool skipsResting() const { return m_skipsResting; }
    void keepAllAwake() { m_skipsResting = false; }
    /// Returns whether the run continued, or may have continued, after the recording's last tick.
    bool endsEarly() const;
    bool hasEvents(const EventKind& kind) const { return eventCountField(m_recording, kind, 1).has_value(); }

    Tick ticksOf(double seconds) const { return std::llround(seconds * m_recording.header().tickRate); }
    Tick allowedLag() const { return m_allowedLag; }
    /// Whether the lag has to be measured. A simulation says exactly what each client has received.
    bool measuresLag() const { return !reportsEverything() && !isOfScripts(); }
    /// Whether all that takes longer than the allowed lag is a fault, whatever the link did: the user has set it, or
    /// the lag is not measured.
    bool hasHardLimit() const { return m_hasHardLimit; }
    /// Returns the lag that needs no evidence. What is later than this must be explained by the measured lag.
    Tick plainLag() const;
    /// Returns how far a copy may be from its owner's path.
    float driftMetres() const { return m_driftMetres; }
    float driftDegrees() const { return m_driftDegrees; }
    /// Returns how many ticks a client's clock may differ from the server's.
    Tick allowedSkew() const { return reportsEverything() ? 0 : ticksOf(0.5); }

    // Slices stay valid until forgetSlices().

    /// Returns the slice whose values apply at the tick; null if nothing is known about the machine then.
    const EntitySlice* sliceAt(MachineId machine, EntityId entity, Tick tick) const;
    /// Returns the slice with the machine's nearest frame from the tick in that direction, even across a gap; null if
    /// there is no such frame.
    const EntitySlice* nearestSlice(MachineId machine, EntityId entity, Tick tick, Direction direction) const;
    const EntitySlice& sliceOf(const Recording::ChunkPtr& chunk, MachineId machine, EntityId entity) const;
    const EntitySlice* serverSlice(EntityId entity, Tick tick) const;
    void forgetSlices() { m_slices.clear(); }
    /// Drops the cached slices if they take too much memory, as with a large crowd. Call this between two entities.
    void forgetSlicesIfMany()
    {
        constexpr std::size_t mostSlices = 4096;
        if (m_slices.size() > mostSlices)
            forgetSlices();
    }

    /// Returns the server's last recorded value of the field. For a sampled field, it may be from well before the tick.
    template <typename T>
    std::optional<T> onServer(EntityId entity, Field<T> field, Tick tick) const
    {
        const EntitySlice* slice = serverSlice(entity, tick);
        return slice ? slice->get(field, slice->chunk().rowAt(tick)) : std::nullopt;
    }

    /// Returns the rows in which the field is backed: a record shows that it has its value at exactly that tick.
    RowMask backed(const EntitySlice& slice, FieldId field) const;
    /// Returns the rows in which a watch is backed with a value of any type.
    RowMask backedInAnyType(const EntitySlice& slice, FieldId field) const;
    /// Returns whether the field's value at the tick may be truncated unnoticed: it comes from only one record, and was
    /// last on its log line.
    bool mayBeCut(const Series& series, Tick tick) const;
    /// Returns whether the entity's values in the machine's frame at the tick are known to hold until the next frame.
    bool isLoggedOnChange(MachineId machine, EntityId entity, Tick tick) const;
    /// Returns the rows in which a new record shows that the machine has the entity.
    RowMask renewed(const EntitySlice& slice) const;

    /// Returns the entity's events in the slice's chunk, in order. They stay valid until a call for another chunk.
    std::span<const Event* const> eventsOf(const EntitySlice& slice) const;
    /// Returns the last event of that kind in the range for which `matches` is true.
    std::optional<Event> lastEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                   const std::function<bool(const Event&)>& matches = {}) const;
    std::optional<Event> firstEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                    const std::function<bool(const Event&)>& matches = {}) const;
    /// Returns whether the machine's frames cover the range, and it kept its copy of the entity throughout.
    bool watched(MachineId machine, EntityId entity, TickRange range) const;

    /// Returns the tick of the machine's frame before this row; nothing at its first frame or after a gap.
    std::optional<Tick> tickBefore(const EntitySlice& slice, int row) const;
    /// Returns whether something may have begun unseen before this row: the row follows a loss, or starts a clip.
    bool followsCut(const EntitySlice& slice, int row) const;

    const Copies& copies() const { return m_copies; }
    Copies& copies() { return m_copies; }
    const Lives& lives() const { return *m_lives; }
    Lives& lives() { return *m_lives; }
    const Lag& lag() const { return *m_lag; }
    Lag& lag() { return *m_lag; }

    /// Returns whether the machine's ticks in the range can be compared with another machine's.
    bool clockIsRight(MachineId machine, TickRange range) const;
    /// Marks the machine's clock as wrong in the range. Call this with increasing ticks.
    void distrustClock(MachineId machine, TickRange range, std::int64_t offset);
    const std::vector<WrongClock>& wrongClocks() const { return m_wrongClocks; }

private:
    std::optional<Event> findEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                   Direction direction, const std::function<bool(const Event&)>& matches) const;
    const EntitySlice* cachedSlice(MachineId machine, EntityId entity, Tick tick) const;
    /// Returns the field of logKeys::held, or null.
    const FieldInfo* heldList(FieldScope scope) const;
    std::optional<Tick> frameBefore(const EntitySlice& slice, int row) const;

    const Recording& m_recording;
    Producer m_producer = producerOf(m_recording.header());
    Tick m_allowedLag = allowedLagOf(m_recording.header());
    float m_driftMetres = m_recording.header().tuningNumber(driftMetresKey).value_or(defaultDriftMetres);
    float m_driftDegrees = m_recording.header().tuningNumber(driftDegreesKey).value_or(defaultDriftDegrees);
    /// The tick in the key is the chunk's first.
    mutable std::map<std::tuple<MachineId, EntityId, Tick>, EntitySlice> m_slices;
    mutable Recording::ChunkPtr m_eventsChunk;
    mutable std::vector<const Event*> m_events;            ///< Those of m_eventsChunk, by entity.
    mutable std::array<const FieldInfo*, 2> m_heldLists{}; ///< By scope.
    mutable FieldId m_heldListsAmong = 0;                  ///< The number of fields that they were looked for in.
    bool m_hasHardLimit = true;
    Copies m_copies{*this};
    std::unique_ptr<Lives> m_lives;
    std::unique_ptr<Lag> m_lag;
    std::vector<WrongClock> m_wrongClocks;
    bool m_judgesOngoing = false;
    bool m_skipsResting = true;
};

/// Returns the first tick of the launch of the machine that the tick belongs to.
Tick launchOf(const Recording& recording, MachineId machine, Tick tick);
/// Returns whether the machine knows the field at some tick, for that entity or, without one, for any entity.
bool everKnows(const Recording& recording, MachineId machine, const FieldInfo& field,
               std::optional<EntityId> entity = {});
/// Returns whether a machine of that role (or, without one, any machine) knows the field at some tick.
bool everKnows(const Recording& recording, std::optional<Role> role, const FieldInfo& field);
/// Returns the game's fields and watches that some machine knows, as suggestions for a mistyped name.
std::vector<std::string> knownNames(const Recording& recording);

} // namespace walkerscope::analysis
