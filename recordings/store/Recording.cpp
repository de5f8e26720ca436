#include "recordings/store/Recording.h"

#include "recordings/format/Records.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/NaturalOrder.h"

#include <numeric>

namespace walkerscope {
namespace {

constexpr std::size_t cachedNodes = 256;

std::vector<Event> readEarlierEvents(const Storage& storage, Index& index)
{
    std::vector<Event> events;
    if (index.earlierEventsOffset == 0)
        return events;
    try {
        const auto record = readRecord(storage, index.earlierEventsOffset);
        if (!record)
            throw Damaged();
        for (Frame& frame : decodeFrames(decompress(record->payload)))
            std::ranges::move(frame.events, std::back_inserter(events));
    } catch (const Error&) {
        index.damagedBytes = std::max<std::uint64_t>(index.damagedBytes, 1);
    }
    return events;
}

} // namespace

Recording::Recording(std::shared_ptr<const Storage> storage, const std::string& name, Index index)
    : m_storage(std::move(storage)), m_opening(std::make_shared<Opening>(readOpening(*m_storage, name))),
      m_columns(m_opening->fields)
{
    grow(std::move(index));
}

Recording::Recording(std::shared_ptr<const Storage> storage, const std::string& name, Validation validation)
    : Recording(std::move(storage), name, Index{})
{
    std::optional<Index> index = readEnding(*m_storage);
    if (!index || validation == Validation::WholeFile) {
        Index scanned = scanRecords(*m_storage, *m_opening, Roots::Summaries);
        if (!index || scanned.damagedBytes > 0)
            index = std::move(scanned);
    }
    m_earlierEvents = readEarlierEvents(*m_storage, *index);
    grow(std::move(*index));
}

Recording::Recording(std::shared_ptr<const Storage> storage, std::shared_ptr<const Opening> opening, ColumnMap columns,
                     Index index)
    : m_storage(std::move(storage)), m_opening(std::move(opening)), m_columns(std::move(columns)),
      m_index(std::move(index))
{
}

std::unique_ptr<Recording> Recording::twin() const
{
    std::unique_ptr<Recording> twin(new Recording(m_storage, m_opening, m_columns, m_index));
    twin->m_earlierEvents = m_earlierEvents;
    return twin;
}

void Recording::grow(Index index)
{
    m_index = std::move(index);
    m_columns.add(m_index.extras);
    m_columns.tellApart(m_index.entities);
    m_scanned.reset();
}

std::vector<MachineId> Recording::machineOrder() const
{
    std::vector<MachineId> order(machines().size());
    std::iota(order.begin(), order.end(), 0);
    const auto clients =
        std::ranges::stable_partition(order, [this](MachineId id) { return machines()[id].role == Role::Server; });
    std::ranges::sort(clients, naturallyBefore,
                      [this](MachineId id) -> std::string_view { return machines()[id].name; });
    return order;
}

std::optional<MachineId> Recording::server() const
{
    const auto found = std::ranges::find(machines(), Role::Server, &MachineInfo::role);
    return found == machines().end() ? std::nullopt : std::optional<MachineId>(found - machines().begin());
}

std::optional<MachineId> Recording::findMachine(std::string_view name) const
{
    const auto found = std::ranges::find(machines(), name, &MachineInfo::name);
    return found == machines().end() ? std::nullopt : std::optional<MachineId>(found - machines().begin());
}

const EntityInfo* Recording::findEntity(std::string_view name) const
{
    const auto found = std::ranges::find(entities(), name, &EntityInfo::name);
    return found == entities().end() ? nullptr : &*found;
}

std::string Recording::entityName(EntityId id) const
{
    const auto found = std::ranges::lower_bound(entities(), id, {}, &EntityInfo::id);
    if (found != entities().end() && found->id == id)
        return found->name;
    return id == noEntity ? "" : '#' + std::to_string(id);
}

std::string_view Recording::kindOf(EntityId id) const
{
    const auto found = std::ranges::lower_bound(entities(), id, {}, &EntityInfo::id);
    return found != entities().end() && found->id == id ? std::string_view(found->kind) : std::string_view();
}

TickRange Recording::ticks() const
{
    TickRange all;
    for (const MachineInfo& machine : machines())
        all = all.united(machine.ticks());
    return all;
}

std::vector<TickRange> Recording::gaps() const
{
    MachineInfo joined;
    for (const MachineInfo& machine : machines()) {
        for (const Gap& gap : machine.gaps)
            joined.addGap(gap);
    }
    std::vector<TickRange> ranges(joined.gaps.size());
    std::ranges::transform(joined.gaps, ranges.begin(), &Gap::ticks);
    return ranges;
}

bool Recording::hasGap(MachineId machine, TickRange range) const
{
    return machines()[machine].hasGap(range);
}

bool Recording::complete() const
{
    return m_index.finished && m_index.damagedBytes == 0 && gaps().empty();
}

void Recording::noteDamage(MachineId machine, TickRange ticks) const
{
    m_index.machines[machine].addGap({ticks, Gap::Reason::Damaged});
}

Recording::ChunkPtr Recording::load(const NodeRef& reference) const
{
    if (reference.unwritten)
        return std::make_shared<const Node>(*m_storage, reference, m_columns);
    if (const auto cached = m_cached.find(reference.offset); cached != m_cached.end()) {
        m_recent.splice(m_recent.begin(), m_recent, cached->second);
        const ChunkPtr& node = m_recent.front().second;
        if (node->directory().level != reference.level || node->directory().reference(0).ticks != reference.ticks)
            throw Damaged();
        return node;
    }
    m_recent.emplace_front(reference.offset, std::make_shared<const Node>(*m_storage, reference, m_columns));
    m_cached[reference.offset] = m_recent.begin();
    if (m_recent.size() > cachedNodes) {
        m_cached.erase(m_recent.back().first);
        m_recent.pop_back();
    }
    return m_recent.front().second;
}

void Recording::walk(MachineId machine, const Walk& walk) const
{
    walkNodes(machine, machines()[machine].roots, ~RowMask{0}, walk);
}

bool Recording::walkNodes(MachineId machine, std::span<const NodeRef> nodes, RowMask chosen, const Walk& walk) const
{
    const auto lastOf = [](const NodeRef& node) { return node.ticks.last; };
    const auto firstOf = [](const NodeRef& node) { return node.ticks.first; };
    const auto begin = std::ranges::lower_bound(nodes, walk.ticks.first, {}, lastOf) - nodes.begin();
    const auto end = std::ranges::upper_bound(nodes, walk.ticks.last, {}, firstOf) - nodes.begin();
    for (auto step = begin; step < end; ++step) {
        const auto i = walk.direction == Direction::Forward ? step : begin + end - 1 - step;
        const bool entered = hasRow(chosen, static_cast<int>(i % chunkRows)) && (!walk.wants || walk.wants(nodes[i]));
        if (entered && !walkNode(machine, nodes[i], walk))
            return false;
    }
    return true;
}

bool Recording::walkNode(MachineId machine, const NodeRef& reference, const Walk& walk) const
{
    ChunkPtr node;
    RowMask chosen = ~RowMask{0};
    try {
        node = load(reference);
        if (reference.level == 0)
            return walk.visit(node);
        if (walk.choose)
            chosen = walk.choose(*node);
    } catch (const Damaged&) {
        if (reference.level > 0)
            return walkAroundDamage(machine, reference.ticks, walk);
        noteDamage(machine, reference.ticks);
        return true;
    }
    return walkNodes(machine, node->directory().children, chosen, walk);
}

bool Recording::walkAroundDamage(MachineId machine, TickRange ticks, const Walk& walk) const
{
    if (!m_scanned)
        m_scanned = scanRecords(*m_storage, *m_opening, Roots::Chunks);
    m_index.damagedBytes = std::max<std::uint64_t>(m_scanned->damagedBytes, 1);
    const auto scanned = std::ranges::find(m_scanned->machines, machines()[machine].name, &MachineInfo::name);
    if (scanned == m_scanned->machines.end()) {
        noteDamage(machine, ticks);
        return true;
    }
    for (const Gap& gap : scanned->gaps)
        m_index.machines[machine].addGap(gap);
    Walk within = walk;
    within.ticks = walk.ticks.intersected(ticks);
    return walkNodes(machine, scanned->roots, ~RowMask{0}, within);
}

Recording::ChunkPtr Recording::chunkAt(MachineId machine, Tick tick) const
{
    ChunkPtr found;
    walk(machine, {.ticks = {0, tick}, .direction = Direction::Backward, .visit = [&](const ChunkPtr& chunk) {
                       found = chunk;
                       return false;
                   }});
    return found && tick <= holdsUntil(*this, machine, *found, found->rowAt(tick), tick) ? found : nullptr;
}

std::optional<Frame> Recording::frameAt(MachineId machine, Tick tick) const
{
    const ChunkPtr chunk = chunkAt(machine, tick);
    try {
        if (!chunk)
            return std::nullopt;
        Frame frame = std::move(chunk->frames(chunk->rowAt(tick), 1).front());
        for (Entity& entity : frame.entities())
            entity.kind = kindOf(entity.id);
        return frame;
    } catch (const Damaged&) {
        noteDamage(machine, {chunk->ticks().front(), chunk->ticks().back()});
        return std::nullopt;
    }
}

std::optional<Value> Recording::valueAt(const Series& series, Tick tick) const
{
    const ChunkPtr chunk = chunkAt(series.machine, tick);
    try {
        return chunk ? chunk->column(series.entity, series.field).value(chunk->rowAt(tick), fields()[series.field])
                     : std::nullopt;
    } catch (const Damaged&) {
        noteDamage(series.machine, {chunk->ticks().front(), chunk->ticks().back()});
        return std::nullopt;
    }
}

std::optional<Event> Recording::event(const EventId& id) const
{
    std::optional<Event> found;
    const auto lookIn = [&](const std::vector<Event>& events) {
        if (const auto event = std::ranges::find(events, id, &Event::id); event != events.end())
            found = *event;
        return !found;
    };
    if (const auto machine = id ? findMachine(id.machine) : std::nullopt) {
        walk(*machine,
             {.wants = [&](const NodeRef& at) { return at.firstCounter <= id.counter && id.counter <= at.lastCounter; },
              .visit = [&](const ChunkPtr& chunk) { return lookIn(chunk->events()); }});
    }
    if (!found && id)
        lookIn(m_earlierEvents);
    return found;
}

} // namespace walkerscope
