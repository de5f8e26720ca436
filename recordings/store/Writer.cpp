#include "recordings/store/Writer.h"

#include "recordings/format/Opening.h"

namespace walkerscope {
namespace {

/// Frames beyond a full chunk that are held back, in case an earlier one is still to come.
constexpr std::size_t reorderMargin = 8;
/// Of those drawn in one chunk, since a reader goes through them all for any one tick.
constexpr std::size_t shapeBytesInChunk = std::size_t{8} << 20;

/// Takes a machine's entities past its open frames up to `end`, reading no more of those than it must.
template <typename Entities, typename Frames, typename Keep>
void carryOver(Entities& entities, const Frames& open, std::size_t end, Keep keep)
{
    std::size_t first = end;
    while (first > 0) {
        --first;
        if (!open[first].frame.since)
            break;
    }
    for (; first < end; ++first) {
        const Frame& frame = open[first].frame;
        if (!frame.since)
            entities.clear();
        for (const EntityId id : frame.gone)
            entities.erase(id);
        for (const Entity& entity : frame.entities())
            entities.insert_or_assign(entity.id, keep(entity));
    }
}

} // namespace

Writer::Writer(std::unique_ptr<Sink> sink, const Header& header) : m_sink(std::move(sink)), m_tickRate(header.tickRate)
{
    append(encodeOpening(header));
}

void Writer::append(ByteView bytes)
{
    // Part of a record may have been written, so every later offset would be wrong.
    if (!m_failure.empty())
        throw Error(m_failure);
    try {
        m_sink->append(bytes);
    } catch (const Error& error) {
        m_failure = error.what();
        throw;
    }
    m_size += bytes.size();
}

std::size_t Writer::trackOf(const std::string& machine, Role role)
{
    const MachineInfo* info = &m_index.machine(machine, role);
    if (m_tracks.size() < m_index.machines.size())
        m_tracks.push_back({.shapes = ShapeTrack(m_tickRate)});
    return info - m_index.machines.data();
}

bool Writer::add(const Frame& frame)
{
    OpenFrame added{.copied = true};
    if (!m_spare.empty()) {
        added.frame = std::move(m_spare.back());
        m_spare.pop_back();
    }
    added.frame = frame;
    return insert(std::move(added));
}

bool Writer::add(Frame&& frame)
{
    return insert({std::move(frame)});
}

bool Writer::canFollow(const Frame& frame) const
{
    if (!frame.since)
        return true;
    const auto machine = std::ranges::find(m_index.machines, frame.machine, &MachineInfo::name);
    if (machine == m_index.machines.end())
        return false;
    const std::deque<OpenFrame>& open = m_tracks[machine - m_index.machines.begin()].open;
    const Tick last = open.empty() ? machine->ticks().last : open.back().frame.tick;
    return *frame.since == last && frame.tick > last;
}

bool Writer::insert(OpenFrame added)
{
    // All that could refuse it comes now: a chunk that failed to encode would take good frames with it.
    const Frame& frame = added.frame;
    added.footprint = checkFrame(frame);
    for (const DebugShape& shape : frame.shapes)
        added.shapeBytes += footprint(shape);
    if (!canFollow(frame))
        throw BadFrame("a frame tells what has changed since one that is missing");
    addExtraFields(frame, m_fields);
    const std::size_t track = trackOf(frame.machine, frame.role);

    Track& state = m_tracks[track];
    std::deque<OpenFrame>& open = state.open;
    while (state.footprint + added.footprint > limits::decodedBytes || state.shapeBytes > shapeBytesInChunk)
        seal(track);
    const auto place =
        std::ranges::lower_bound(open, frame.tick, {}, [](const OpenFrame& at) { return at.frame.tick; });
    if (frame.tick <= m_index.machines[track].ticks().last ||
        (place != open.end() && (place->frame.tick == frame.tick || place->frame.since))) {
        ++m_index.repeatedFrames;
        return false;
    }
    added.added = Clock::now();
    state.footprint += added.footprint;
    state.shapeBytes += added.shapeBytes;
    open.insert(place, std::move(added));
    if (open.size() >= chunkRows + reorderMargin)
        seal(track);
    return true;
}

void Writer::addGap(const std::string& machine, Role role, const Gap& gap)
{
    if (gap.ticks.empty())
        return;
    MachineInfo& info = m_index.machines[trackOf(machine, role)];
    append(makeRecord(RecordKind::Gap, encodeGapRecord(info, gap)));
    info.addGap(gap);
}

void Writer::addEarlierEvents(const std::vector<Event>& events)
{
    auto oldest = events.end();
    for (std::size_t bytes = 0; oldest != events.begin(); --oldest) {
        bytes += sizeof(Frame) + oldest[-1].id.machine.size() + footprint(oldest[-1]);
        if (bytes > limits::decodedBytes)
            break;
    }
    std::vector<Frame> frames;
    for (const Event& event : std::span(oldest, events.end())) {
        if (frames.empty() || frames.back().tick != event.tick || frames.back().machine != event.id.machine)
            frames.push_back({event.id.machine, event.tick});
        frames.back().events.push_back(event);
    }
    m_index.earlierEventsOffset = m_size;
    append(makeRecord(RecordKind::EarlierEvents, compress(encodeFrames(frames))));
}

EncodedNode Writer::encodeOpen(std::size_t track, std::size_t first, ShapeTrack& shapes)
{
    const std::deque<OpenFrame>& open = m_tracks[track].open;
    const MachineInfo& machine = m_index.machines[track];
    ChunkSource source{.shapes = shapes.shapes()};
    for (std::size_t i = first; i < std::min(open.size(), first + chunkRows); ++i) {
        const Frame& frame = open[i].frame;
        source.frames.push_back(&frame);
        shapes.follow(frame, machine.hasGap({(i > 0 ? open[i - 1].frame.tick : machine.ticks().last) + 1, frame.tick}));
    }
    if (open[first].frame.since) {
        std::map<EntityId, const Entity*> carried;
        for (const auto& [id, entity] : m_tracks[track].entities)
            carried.emplace_hint(carried.end(), id, &entity);
        carryOver(carried, open, first, [](const Entity& entity) { return &entity; });
        for (const auto& [id, entity] : carried)
            source.carried.push_back(entity);
    }
    return encodeChunk(source, m_fields);
}

void Writer::seal(std::size_t track)
{
    const MachineInfo& machine = m_index.machines[track];
    auto& [open, footprint, shapeBytes, waiting, entities, shapes] = m_tracks[track];
    m_index.rejectedMessages += shapes.beginChunk(open.front().frame.tick);
    EncodedNode chunk = encodeOpen(track, 0, shapes);
    carryOver(entities, open, chunk.directory.rows(), std::identity());
    if (!machine.roots.empty())
        chunk.directory.previousTick = machine.ticks().last;
    m_index.learnFrom(chunk.directory);
    addRoot(track, RecordKind::Chunk, chunk);
    for (int row = 0; row < chunk.directory.rows(); ++row, open.pop_front()) {
        footprint -= open.front().footprint;
        shapeBytes -= open.front().shapeBytes;
        if (open.front().copied)
            m_spare.push_back(std::move(open.front().frame));
    }

    while (waiting.size() >= summaryFanOut &&
           waiting[waiting.size() - summaryFanOut].node.level == waiting.back().node.level) {
        addRoot(track, RecordKind::Summary,
                encodeSummaryNode(machine.name, machine.role, std::span(waiting).last(summaryFanOut), m_fields));
    }
}

void Writer::addRoot(std::size_t track, RecordKind kind, const EncodedNode& node)
{
    const NodeRef written = node.directory.reference(m_size);
    append(makeRecord(kind, makeNodePayload(node.directory, node.blocks)));
    std::vector<NodeRef>& roots = m_index.machines[track].roots;
    std::vector<WaitingNode>& waiting = m_tracks[track].waiting;
    const auto adopted = std::ssize(node.directory.children);
    roots.erase(roots.end() - adopted, roots.end());
    waiting.erase(waiting.end() - adopted, waiting.end());
    roots.push_back(written);
    waiting.emplace_back(written, node.summaries);
}

void Writer::sealBegunBefore(Clock::time_point moment)
{
    for (std::size_t track = 0; track < m_tracks.size(); ++track) {
        while (std::ranges::any_of(m_tracks[track].open, [&](const OpenFrame& at) { return at.added < moment; }))
            seal(track);
    }
}

void Writer::finish()
{
    sealBegunBefore(Clock::time_point::max());
    append(encodeEnding(m_index, m_size));
    m_sink->close();
    m_index.finished = true;
}

Index Writer::snapshot()
{
    std::vector<std::pair<std::size_t, NodeRef>> unwritten;
    for (std::size_t track = 0; track < m_tracks.size(); ++track) {
        ShapeTrack shapes = m_tracks[track].shapes;
        for (std::size_t first = 0; first < m_tracks[track].open.size(); first += chunkRows) {
            shapes.beginChunk(m_tracks[track].open[first].frame.tick);
            const EncodedNode chunk = encodeOpen(track, first, shapes);
            NodeRef& root = unwritten.emplace_back(track, chunk.directory.reference(0)).second;
            root.unwritten = std::make_shared<const Bytes>(makeNodePayload(chunk.directory, chunk.blocks));
            m_index.learnFrom(chunk.directory);
        }
    }
    Index index = m_index;
    for (auto& [track, root] : unwritten)
        index.machines[track].roots.push_back(std::move(root));
    return index;
}

} // namespace walkerscope
