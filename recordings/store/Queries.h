#pragma once

// Questions about a recording that skip what their answer does not depend on.

#include "protocol/model/CommonEvents.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

template <typename T>
struct SampleOf {
    Tick tick;
    std::optional<T> value; ///< None where the machine has a frame but does not know the field.
};
using Sample = SampleOf<Value>;
/// One for each of the machine's frames in the range. `T` is Value, or float for a field of that type.
template <typename T = Value>
std::vector<SampleOf<T>> readSamples(const Recording& recording, const Series& series, TickRange range);

/// What a field does from the first to the last frame of a stretch.
struct Stretch {
    TickRange ticks;
    Summary summary;
};

/// The range in order, as stretches that are either constant or at most `resolution` ticks long. The cost follows
/// the number of stretches, not of ticks. Gaps lie between stretches.
std::vector<Stretch> readStretches(const Recording& recording, const Series& series, TickRange range, Tick resolution);

/// Likewise, but each goes on for as long as its values hold, and the first may begin before the range.
std::vector<Stretch> readHeldStretches(const Recording& recording, const Series& series, TickRange range,
                                       Tick resolution);

/// Visits the machine's events in the range until `visit` returns false.
void forEachEvent(const Recording& recording, MachineId machine, TickRange range, Direction direction,
                  const std::function<bool(const Event&)>& visit);

/// Those of all machines, by tick, then with the server first.
std::vector<Event> readEvents(const Recording& recording, TickRange range);

/// The same as forEachEvent() for one kind and entity, a clip's earlier events included.
void forEachEventOfKind(const Recording& recording, MachineId machine, EntityId entity, const EventKind& kind,
                        TickRange range, Direction direction, const std::function<bool(const Event&)>& visit);

/// The last such event at or before the tick.
std::optional<Event> lastEvent(const Recording& recording, MachineId machine, EntityId entity, const EventKind& kind,
                               Tick tick);

/// Sorted.
std::vector<std::string> recordedEventKinds(const Recording& recording);
/// The column that counts one kind of event; none if the recording has no such event.
std::optional<FieldId> eventCountField(const Recording& recording, const EventKind& kind, EntityId entity);

/// The first tick in the range, going that way, at which `holds` is true of the known value. `mayHold` tells from
/// a summary whether a stretch is worth reading.
std::optional<Tick> findTick(const Recording& recording, const Series& series, TickRange range, Direction direction,
                             const std::function<bool(const Summary&)>& mayHold,
                             const std::function<bool(Bits)>& holds);

/// Visits each tick in the range that has frames, with those frames, the server's first, until `visit` returns false.
void forEachTick(const Recording& recording, const std::vector<MachineId>& machines, TickRange range,
                 const std::function<bool(Tick, std::span<const Frame* const>)>& visit, FrameParts parts = {});

/// The machines or entities that these names pick, all if there are none. Throws Error with the nearest name.
std::vector<MachineId> pickMachines(const Recording& recording, const std::vector<std::string>& names);
/// Those must also be of one of the kinds, if any are given. Shots are picked only by their name or kind.
std::vector<EntityId> pickEntities(const Recording& recording, const std::vector<std::string>& names,
                                   const std::vector<std::string>& kinds = {});
/// The messages for a name that the recording lacks.
std::string unknownEntity(const Recording& recording, const std::string& name);
std::string unknownKind(const Recording& recording, const std::string& kind);

/// Hands out one machine's frames in order, a few at a time.
class FrameCursor {
public:
    FrameCursor(const Recording& recording, MachineId machine, TickRange range, FrameParts parts = {});

    /// Null at the end.
    const Frame* frame() const { return m_next < m_frames.size() ? &m_frames[m_next] : nullptr; }
    void advance();

private:
    void refill();

    const Recording* m_recording;
    MachineId m_machine;
    TickRange m_rest;
    FrameParts m_parts;
    std::vector<Frame> m_frames;
    std::size_t m_next = 0;
};

} // namespace walkerscope
