#pragma once

#include "protocol/model/Frame.h"

#include <map>
#include <memory>

namespace walkerscope::logs {
struct LogRecord;
class RecordParser;
class WatchTypes;
} // namespace walkerscope::logs

namespace walkerscope::sim::scripted {

class Machine;

/// Takes the records that one machine's scripts print, as the importer would from its log. The run's own clock and
/// names stand in for theirs.
class PrintedRecords {
public:
    explicit PrintedRecords(Machine& machine);
    ~PrintedRecords();

    /// Reads any line that a script prints. A faulty record becomes an engine warning.
    void read(const std::string& line);
    /// Adds the machine's own values, the shapes, and the entities that only records mention.
    void record(Frame& frame, bool whole);

private:
    EntityId idOf(const std::string& name);
    void take(logs::LogRecord& record);
    void setValues(const logs::LogRecord& record, State& state);

    Machine& m_machine;
    std::unique_ptr<logs::RecordParser> m_parser;
    std::unique_ptr<logs::WatchTypes> m_types;
    State m_own;
    bool m_ownHasChanged = false;
    std::map<EntityId, std::pair<Entity, bool>> m_entities; ///< The flag is set if the entity has changed.
    std::vector<EntityId> m_gone;
    std::vector<DebugShape> m_shapes;
};

} // namespace walkerscope::sim::scripted
