#pragma once

#include "protocol/model/EventKind.h"
#include "recordings/format/Index.h"
#include "recordings/import/LogFile.h"
#include "recordings/import/Queue.h"
#include "recordings/import/engine/EngineValues.h"
#include "recordings/import/merge/FramePool.h"
#include "recordings/import/merge/LoggedCopies.h"
#include "recordings/import/survey/LogSegment.h"

namespace walkerscope::logs {

/// A record that has been assigned to a mission.
struct Entry {
    RecordPtr record;
    Tick tick = 0;
    const LogSource* source = nullptr;
    const LogSegment* segment = nullptr; ///< Null for an engine line.
    EntityId entity = noEntity;
    const std::string* entityKind = nullptr; ///< Set if there is an entity.
    std::optional<EntityId> parent{};
    std::unique_ptr<Event> event{};
    std::int64_t lostBefore = 0; ///< The number of unreadable records just before this one.
    bool idle = false;           ///< An engine line from a time when the machine wrote no records.
    bool afterLast = false;      ///< An engine line after the machine's last record, however soon after.

    /// A routine line between two records. Unlike an error, it casts no doubt on the values that hold there.
    bool isAmongRecords = false;
    bool isUnaligned = false; ///< Its time cannot be compared with the server's.
    Engine engine = Engine::Unknown;

    /// Returns a notice that starts with the record's file and line.
    Notice notice(const std::string& text, Notice::Cost cost) const;
};

struct LoggedFrame {
    std::unique_ptr<Frame> frame;
    std::optional<Gap> gapBefore;
    std::size_t source = 0;
};

/// Turns one machine's records into frames: one for each tick that has a record, with all values that hold by then.
class MachineLog {
public:
    struct Setup {
        std::string name;
        const WatchTypes& types;
        const Sampling& sampling;
        const Notify& notify;
        FramePool& frames;
        bool growing;
        std::function<EventId()> spareId; ///< Returns an id for an event about the log itself.
    };

    explicit MachineLog(Setup setup) : m_setup(std::move(setup)) {}

    /// Inserts the entry among the waiting ones: by seq if both have one, otherwise by time.
    void add(Entry&& entry);
    std::size_t waiting() const { return m_waiting.size(); }
    /// Returns the tick of the earliest waiting entry, which must exist.
    Tick nextTick() const { return m_waiting.front().tick; }
    /// Returns the tick of the last frame taken; -1 for none.
    Tick lastTick() const { return m_lastTick; }

    LoggedFrame takeFrame();

private:
    /// The frame that is being built, and what its entries have shown so far.
    struct OpenFrame {
        Frame& frame;
        bool hasRecord = false;
        bool isAmongRecords = true; ///< All of its entries are routine lines between two records.
        bool idle = true;
        bool afterStart = false;
        bool afterLast = false;
        bool afterLoss = false; ///< Something is lost before its first record.
        bool withLoss = false;  ///< Something is lost between its records.
    };

    void begin(Frame& frame) const;
    void apply(Entry& entry, OpenFrame& draft);
    /// Checks the record's seq for losses. Returns false if later records have already been written.
    bool followSequence(const Entry& entry, OpenFrame& draft);
    void lose(OpenFrame& draft);
    /// Returns the values that the record changes, or null if it changes none.
    HeldValues* valuesFor(const Entry& entry, OpenFrame& draft);
    /// Stores the record's values. `loggedTime` is the record's time before it was moved to its frame.
    void hold(const Entry& entry, std::int64_t loggedTime, OpenFrame& draft);
    /// Returns none, and says so, for a value that cannot be read.
    std::optional<Value> watchOf(const Entry& entry, const StateValue& logged);
    void addOwnEvent(const Entry& entry, const EventKind& kind, EntityId entity, Values values, OpenFrame& draft) const;
    void addShape(Entry& entry, Frame& frame) const;
    /// Adds an event for a clock that has been aligned since the machine's last record.
    void noteAlignment(const Entry& entry, Frame& frame);
    std::optional<Gap> gapBefore(const OpenFrame& draft) const;

    Setup m_setup;
    Queue<Entry> m_waiting; ///< Sorted by tick.
    const LogSegment* m_segment = nullptr;
    std::optional<std::int64_t> m_sequence;
    HeldValues m_own;
    LoggedCopies m_copies{m_setup.growing};
    Values m_statistics; ///< The engine's latest.
    Engine m_engine = Engine::Unknown;
    bool m_isUnaligned = false;
    std::optional<std::int64_t> m_notedOffset; ///< The offset in the launch's last log.aligned.
    std::uint64_t m_alignmentCount = 0;
    KeyCache<const WatchTypes::Seen*> m_watches;
    std::size_t m_lastEntityCount = 0;
    Tick m_lastTick = -1;
    Tick m_lastRecordTick = -1;
    bool m_wasIdle = false;
};

} // namespace walkerscope::logs
