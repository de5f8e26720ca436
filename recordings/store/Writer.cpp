#include "recordings/store/Writer.h"

#include "recordings/format/Opening.h"

namespace walkerscope {
namespace {

/// Frames beyond a full chunk that are held back, in case an earlier one is still to come.
constexpr std::size_t reorderMargin = 8;

} // namespace

Writer::Writer(std::unique_ptr<Sink> sink, const Header& header) : m_sink(std::move(sink))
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
    m_tracks.resize(m_index.machines.size());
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

bool Writer::insert(OpenFrame added)
{
    // All that could refuse it comes now: a chunk that failed to encode would take good frames with it.
    const Frame& frame = added.frame;
    added.footprint = checkFrame(frame);
    const auto count = [this](EntityId id) {
        if (id != noEntity && !m_entities.contains(id)) {
            checkLength(m_entities.size() + 1, limits::entities, "walkers");
            m_entities.insert(id);
        }
    };
    std::ranges::for_each(frame.entities(), count, &Entity::id);
    std::ranges::for_each(frame.events, count, &Event::entity);
    addExtraFields(frame, m_fields);
    const std::size_t track = trackOf(frame.machine, frame.role);

    auto& [open, footprint, waiting] = m_tracks[track];
    while (footprint + added.footprint > limits::decodedBytes)
        seal(track);
    const auto place =
        std::ranges::lower_bound(open, frame.tick, {}, [](const OpenFrame& at) { return at.frame.tick; });
    if (frame.tick <= m_index.machines[track].ticks().last ||
        (place != open.end() && place->frame.tick == frame.tick)) {
        ++m_index.repeatedFrames;
        return false;
    }
    added.added = Clock::now();
    footprint += added.footprint;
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

EncodedNode Writer::encodeOpen(std::size_t track, std::size_t first)
{
    const std::deque<OpenFrame>& open = m_tracks[track].open;
    std::vector<const Frame*> frames;
    for (std::size_t i = first; i < std::min(open.size(), first + chunkRows); ++i)
        frames.push_back(&open[i].frame);
    return encodeChunk(frames, m_fields);
}

void Writer::seal(std::size_t track)
{
    const MachineInfo& machine = m_index.machines[track];
    auto& [open, footprint, waiting] = m_tracks[track];
    EncodedNode chunk = encodeOpen(track, 0);
    if (!machine.roots.empty())
        chunk.directory.previousTick = machine.ticks().last;
    m_index.learnFrom(chunk.directory);
    addRoot(track, RecordKind::Chunk, chunk);
    for (int row = 0; row < chunk.directory.rows(); ++row, open.pop_front()) {
        footprint -= open.front().footprint;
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
    Index index = m_index;
    for (std::size_t track = 0; track < m_tracks.size(); ++track) {
        for (std::size_t first = 0; first < m_tracks[track].open.size(); first += chunkRows) {
            const EncodedNode chunk = encodeOpen(track, first);
            NodeRef& root = index.machines[track].roots.emplace_back(chunk.directory.reference(0));
            root.unwritten = std::make_shared<const Bytes>(makeNodePayload(chunk.directory, chunk.blocks));
            index.learnFrom(chunk.directory);
        }
    }
    return index;
}

} // namespace walkerscope
