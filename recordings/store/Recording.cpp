#include "recordings/store/Recording.h"

#include "recordings/format/Records.h"
#include "recordings/format/ShotColumns.h"
#include "recordings/store/Knowledge.h"
#include "recordings/store/NaturalOrder.h"

#include <numeric>

namespace walkerscope {
namespace {

constexpr std::size_t cachedNodes = 256;
/// The limit on entities in all cached nodes together. It does not apply while only a few nodes are cached.
constexpr std::size_t cachedEntities = 400'000;
constexpr std::size_t fewNodes = 16;
constexpr int fewChunks = 6;
/// The nodes of a walk over more ticks than this would push each other out of the cache.
constexpr Tick longWalk = Tick{cachedNodes} * chunkRows;

/// Returns a node's cost in the cache, counted in entities. A chunk keeps its events once they are decoded.
std::size_t weightOf(const Node& node)
{
    constexpr std::size_t eventWeight = 16;
    const Directory& directory = node.directory();
    // Neighbouring chunks mostly share their resting sets.
    constexpr std::size_t chunksPerSet = 16;
    if (directory.level > 0)
        return directory.listed.size();
    return directory.listed.size() + countResting(directory.restingEntities) / chunksPerSet +
           directory.eventCount * eventWeight;
}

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
      m_header(m_opening, &m_opening->header), m_columns(m_opening->fields)
{
    m_columns.declare(header());
    grow(std::move(index));
}

Recording::Recording(std::shared_ptr<const Storage> storage, const std::string& name, Validation validation,
                     const Progress& progress)
    : Recording(std::move(storage), name, Index{})
{
    std::optional<Index> index = readEnding(*m_storage, m_opening->version);
    if (!index || validation == Validation::WholeFile) {
        Index scanned = scanRecords(*m_storage, *m_opening, Roots::Summaries, progress);
        if (!index || scanned.damagedBytes > 0)
            index = std::move(scanned);
    }
    m_earlierEvents = readEarlierEvents(*m_storage, *index);
    grow(std::move(*index));
}

Recording::Recording(const Recording* original)
    : m_storage(original->m_storage), m_opening(original->m_opening), m_header(original->m_header),
      m_order(original->m_order), m_entities(original->m_entities), m_earlierEvents(original->m_earlierEvents),
      m_columns(original->m_columns), m_index(original->m_index)
{
}

std::unique_ptr<Recording> Recording::twin() const
{
    return std::unique_ptr<Recording>(new Recording(this));
}

Header Recording::wholeHeader() const
{
    Header whole = header();
    whole.scenario = scenario();
    return whole;
}

void Recording::setHeader(Header header)
{
    m_header = std::make_shared<const Header>(std::move(header));
    m_columns.declare(*m_header);
    ++m_headerChanges;
}

void Recording::grow(Index index)
{
    m_index = std::move(index);
    m_columns.add(m_index.extras);
    if (m_index.storedEntities)
        m_entities.update(m_index.storedEntities);
    else
        m_entities.update(m_index.entities);
    m_scanned.reset();
    m_unwritten.clear();
    m_order.resize(machines().size());
    std::iota(m_order.begin(), m_order.end(), 0);
    const auto clients =
        std::ranges::stable_partition(m_order, [this](MachineId id) { return machines()[id].role == Role::Server; });
    std::ranges::sort(clients, naturallyBefore,
                      [this](MachineId id) -> std::string_view { return machines()[id].name; });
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

std::string Recording::entityName(EntityId id) const
{
    if (const EntityInfo* found = entity(id))
        return found->name;
    return id == noEntity ? "" : '#' + std::to_string(id);
}

std::string_view Recording::kindOf(EntityId id) const
{
    const EntityInfo* found = entity(id);
    return found ? std::string_view(found->kind) : std::string_view();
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
    std::vector<Gap> all;
    for (const MachineInfo& machine : machines())
        all.insert(all.end(), machine.gaps.begin(), machine.gaps.end());
    // In order, each is added at the end.
    std::ranges::sort(all, {}, [](const Gap& gap) { return gap.ticks.first; });
    MachineInfo joined;
    for (const Gap& gap : all)
        joined.addGap(gap);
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

Recording::ChunkPtr Recording::loadUnwritten(const NodeRef& reference) const
{
    ChunkPtr& chunk = m_unwritten[reference.unwritten];
    if (!chunk)
        chunk = std::make_shared<const Node>(source(), reference);
    return chunk;
}

Recording::ChunkPtr Recording::load(const NodeRef& reference) const
{
    if (reference.unwritten)
        return loadUnwritten(reference);
    if (const auto cached = m_cached.find(reference.offset); cached != m_cached.end()) {
        m_recent.splice(m_recent.begin(), m_recent, cached->second);
        const ChunkPtr& node = m_recent.front().second;
        if (node->directory().level != reference.level || node->directory().reference(0).ticks != reference.ticks)
            throw Damaged();
        return node;
    }
    m_recent.emplace_front(reference.offset, std::make_shared<const Node>(source(), reference));
    m_cached[reference.offset] = m_recent.begin();
    m_cachedEntities += weightOf(*m_recent.front().second);
    const auto isChunk = [](const auto& entry) { return entry.second->directory().level == 0; };
    const auto areMany = [&] {
        return m_recent.size() > fewNodes || std::ranges::count_if(m_recent, isChunk) > fewChunks;
    };
    while (m_recent.size() > cachedNodes || (m_cachedEntities > cachedEntities && areMany())) {
        m_cachedEntities -= weightOf(*m_recent.back().second);
        m_cached.erase(m_recent.back().first);
        m_recent.pop_back();
    }
    return m_recent.front().second;
}

void Recording::walk(MachineId machine, const Walk& walk) const
{
    if (const EntityInfo* shot = walk.entity >= firstShotEntity ? entity(walk.entity) : nullptr; shot && shot->isShot)
        this->walk(machine, {walk.ticks.intersected(shot->ticks), walk.direction, {}, walk.wants, walk.visit});
    else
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
    if (const auto known = m_crowdedChildren.find(reference.offset);
        known != m_crowdedChildren.end() && !walk.choose && reference.level == known->second.front().level + 1)
        return walkNodes(machine, known->second, ~RowMask{0}, walk);
    ChunkPtr node;
    RowMask chosen = ~RowMask{0};
    try {
        const bool bypassesCache = walk.onlyItsColumns && reference.level <= 1 && walk.ticks.length() > longWalk &&
                                   !reference.unwritten && !m_cached.contains(reference.offset);
        node = bypassesCache ? std::make_shared<const Node>(source(), reference, walk.entity, m_readAtOnce)
                             : load(reference);
        if (node->directory().machine != machines()[machine].name)
            throw Damaged();
        if (reference.level == 0) {
            if (bypassesCache)
                m_readAtOnce = node->readAtOnceFor(walk.entity);
            return walk.visit(node);
        }
        if (constexpr std::size_t manyEntities = 512; node->directory().listed.size() > manyEntities)
            m_crowdedChildren.try_emplace(reference.offset, node->directory().children);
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

namespace {

/// Returns the result of `read` for the chunk that holds at the tick. The result is empty if no chunk does, or if the
/// chunk is damaged.
template <typename Read>
std::invoke_result_t<Read, const Node&> readAt(const Recording& recording, MachineId machine, Tick tick, Read read)
{
    const Recording::ChunkPtr chunk = recording.chunkAt(machine, tick);
    try {
        if (chunk)
            return read(*chunk);
    } catch (const Damaged&) {
        recording.noteDamage(machine, {chunk->ticks().front(), chunk->ticks().back()});
    }
    return {};
}

} // namespace

std::optional<Frame> Recording::frameAt(MachineId machine, Tick tick, FrameParts parts) const
{
    return readAt(*this, machine, tick, [&](const Node& chunk) {
        return std::optional(std::move(chunk.frames(chunk.rowAt(tick), 1, parts).front()));
    });
}

std::optional<Value> Recording::valueAt(const Series& series, Tick tick) const
{
    return readAt(*this, series.machine, tick, [&](const Node& chunk) {
        const auto valueOf = [&](FieldId field) {
            return chunk.column(series.entity, field).value(chunk.rowAt(tick), fields()[field]);
        };
        std::optional<Value> value = valueOf(series.field);
        for (const FieldId other : fields()[series.field].otherTypes)
            value = value ? value : valueOf(other);
        return value;
    });
}

std::vector<DebugShape> Recording::shapesAt(MachineId machine, Tick tick) const
{
    return readAt(*this, machine, tick, [tick](const Node& chunk) { return chunk.shapesAt(tick); });
}

void Recording::visitRoots(MachineId machine, EntityId entity, TickRange ticks,
                           const std::function<void(const Node&)>& visit) const
{
    walk(machine, {.ticks = ticks,
                   .choose =
                       [&](const Node& summary) {
                           visit(summary);
                           return RowMask{0};
                       },
                   .visit =
                       [&](const ChunkPtr& chunk) {
                           visit(*chunk);
                           return true;
                       },
                   .entity = entity});
}

bool Recording::hasField(MachineId machine, FieldId field) const
{
    m_knownFields.resize(machines().size());
    KnownFields& known = m_knownFields[machine];
    const auto isKnown = [&] { return field < known.fields.size() && known.fields[field]; };
    if (!isKnown()) {
        visitRoots(machine, noEntity, {known.next, maxTick},
                   [&known](const Node& node) { node.noteAllFields(known.fields); });
        known.next = machines()[machine].ticks().last + 1;
    }
    return isKnown();
}

bool Recording::hasEntity(MachineId machine, EntityId entity) const
{
    const EntityInfo* info = this->entity(entity);
    bool has = false;
    if (info)
        visitRoots(machine, entity, info->ticks, [&](const Node& node) { has = has || node.entity(entity); });
    return has;
}

std::vector<bool> Recording::fieldsOf(EntityId entity) const
{
    std::vector<bool> known;
    for (const MachineId machine : machineOrder()) {
        visitRoots(machine, entity, allTicks, [&](const Node& node) {
            if (const EntityEntry* entry = node.entity(entity))
                node.noteFieldsOf(*entry, known);
        });
    }
    known.resize(fields().size());
    return known;
}

const FieldInfo& Recording::fieldFor(EntityId entity, const FieldInfo& field) const
{
    const FieldInfo& main = fields().mainField(field);
    if (main.otherTypes.empty())
        return main;
    const std::vector<bool> known = fieldsOf(main.scope == FieldScope::Machine ? noEntity : entity);
    const auto other = std::ranges::find_if(main.otherTypes, [&known](FieldId id) { return known[id]; });
    return known[main.id] || other == main.otherTypes.end() ? main : fields()[*other];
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
        // A log's spare ids are far above the game's own, and so widen the range of every node that has one. Then only
        // the nodes after a low id can be skipped, and only those before a high one.
        constexpr std::uint64_t lowIds = 1'000'000'000;
        walk(*machine,
             {.direction = id.counter < lowIds ? Direction::Backward : Direction::Forward,
              .wants = [&](const NodeRef& at) { return at.firstCounter <= id.counter && id.counter <= at.lastCounter; },
              .visit = [&](const ChunkPtr& chunk) { return lookIn(chunk->events()); }});
    }
    if (!found && id)
        lookIn(m_earlierEvents);
    return found;
}

} // namespace walkerscope
