#include "recordings/store/Writer.h"

#include "recordings/format/Opening.h"
#include "recordings/format/writing/OpenChunk.h"
#include "recordings/format/writing/SummaryEncoder.h"
#include "recordings/store/SpareCopies.h"

namespace walkerscope {
namespace {

/// How many frames are held back, in case an earlier one is still to come.
constexpr std::size_t reorderMargin = 8;
/// The limit on the shapes drawn in one chunk, since a reader goes through them all for any one tick.
constexpr std::size_t shapeBytesInChunk = std::size_t{8} << 20;

} // namespace

struct Writer::Track {
    OpenChunk chunk;
    Load inChunk{};
    Tick lastTick = -1;                        ///< The tick of the last frame that was added to a chunk.
    std::deque<std::pair<Frame, Load>> held{}; ///< Frames held back in case an earlier one is still to come.
    std::vector<WaitingNode> waiting{};        ///< The machine's roots.
    SpareCopies spares{};
};

Writer::Writer(std::unique_ptr<Sink> sink, const Header& header) : m_sink(std::move(sink)), m_tickRate(header.tickRate)
{
    append(encodeOpening(header));
}

Writer::~Writer() = default;

void Writer::append(ByteView bytes)
{
    // Part of a record may have been written, so every later offset would be wrong.
    if (!m_failure.empty())
        throw Error(m_failure);
    if (bytes.empty())
        return;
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
    if (const auto known = m_trackOfMachine.find(machine); known != m_trackOfMachine.end())
        return known->second;
    m_index.machine(machine, role);
    m_tracks.push_back(std::make_unique<Track>(Track{OpenChunk(machine, role, m_tickRate)}));
    return m_trackOfMachine[machine] = m_tracks.size() - 1;
}

bool Writer::canFollow(const Frame& frame) const
{
    if (!frame.since)
        return true;
    const auto track = m_trackOfMachine.find(frame.machine);
    if (track == m_trackOfMachine.end())
        return false;
    const Track& state = *m_tracks[track->second];
    const Tick last = state.held.empty() ? state.lastTick : state.held.back().first.tick;
    return *frame.since == last && frame.tick > last;
}

template <typename AnyFrame>
bool Writer::insert(AnyFrame&& frame, Order order)
{
    // Do every check that could reject the frame now: a chunk that failed to encode would lose good frames too.
    Load load{Clock::now(), checkFrame(frame)};
    for (const DebugShape& shape : frame.shapes) {
        if (shape.draw > Draw::Erase)
            throw BadFrame("a shape has a type that a recording cannot store");
        load.shapeBytes += footprint(shape);
    }
    if (!canFollow(frame))
        throw BadFrame("a frame has only the changes since an earlier frame, which is missing");
    const FrameColumns columns = m_columns.of(frame);
    const std::size_t track = trackOf(frame.machine, frame.role);
    Track& state = *m_tracks[track];
    auto& held = state.held;

    const auto position = std::ranges::lower_bound(held, frame.tick, {}, [](const auto& at) { return at.first.tick; });
    if (frame.tick <= state.lastTick ||
        (position != held.end() && (position->first.tick == frame.tick || position->first.since))) {
        ++m_index.repeatedFrames;
        return false;
    }
    const auto isNext = [&state](const Frame& at) { return at.since.value_or(at.tick - 1) == state.lastTick; };
    if (isNext(frame) || (order == Order::Known && held.empty()))
        take(track, frame, columns, load);
    else
        held.emplace(position, std::forward<AnyFrame>(frame), load);
    const auto isCrowded = [&held] {
        std::size_t bytes = 0;
        for (const auto& [waiting, itsLoad] : held)
            bytes += itsLoad.footprint;
        return held.size() > reorderMargin || bytes > limits::decodedBytes;
    };
    while (!held.empty() && (isNext(held.front().first) || isCrowded()))
        takeHeld(track);
    return true;
}

bool Writer::add(const Frame& frame)
{
    return insert(frame, Order::Unknown);
}

bool Writer::add(Frame&& frame)
{
    return insert(std::move(frame), Order::Unknown);
}

bool Writer::addInOrder(const Frame& frame)
{
    return insert(frame, Order::Known);
}

void Writer::take(std::size_t track, const Frame& frame, FrameColumns columns, const Load& load)
{
    Track& state = *m_tracks[track];
    Load& sum = state.inChunk;
    if (sum.footprint + load.footprint > limits::decodedBytes || sum.shapeBytes > shapeBytesInChunk)
        seal(track);
    const bool afterGap = m_index.machines[track].hasGap({std::exchange(state.lastTick, frame.tick) + 1, frame.tick});
    const OpenChunk::Added added = state.chunk.add(frame, columns, afterGap, m_columns.fields());
    m_index.rejectedMessages += added.endedShapes;
    // A reader decodes few rows at a time if there are many entities, so those that rest need not shorten the chunk.
    const std::size_t footprint = load.footprint - added.restingEntities * sizeof(Entity);
    sum = {std::min(sum.since, load.since), sum.footprint + footprint, sum.shapeBytes + load.shapeBytes};
    if (state.chunk.rows() == chunkRows)
        seal(track);
}

void Writer::takeHeld(std::size_t track)
{
    auto& held = m_tracks[track]->held;
    const auto& [frame, load] = held.front();
    take(track, frame, m_columns.of(frame), load);
    held.pop_front();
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

void Writer::seal(std::size_t track)
{
    const MachineInfo& machine = m_index.machines[track];
    const std::vector<WaitingNode>& waiting = m_tracks[track]->waiting;
    m_tracks[track]->inChunk = {};
    SpareCopies& spares = m_tracks[track]->spares;
    Bytes newSets;
    EncodedNode chunk = m_tracks[track]->chunk.encode(m_columns.fields(), [&](const Bytes& payload) {
        const std::uint64_t offset = m_size + newSets.size();
        Bytes record = makeRecord(RecordKind::RestingSet, payload);
        newSets += record;
        spares.add(offset, std::move(record));
        return offset;
    });
    append(newSets);
    if (!machine.roots.empty())
        chunk.directory.previousTick = machine.ticks().last;
    m_index.learnFrom(chunk.directory);
    const std::uint64_t start = m_size;
    addRoot(track, RecordKind::Chunk, chunk);
    append(spares.dueAfter(chunk.directory, m_size - start, m_size));
    while (waiting.size() >= summaryFanOut &&
           waiting[waiting.size() - summaryFanOut].node.level == waiting.back().node.level) {
        addRoot(
            track, RecordKind::Summary,
            encodeSummaryNode(machine.name, machine.role, std::span(waiting).last(summaryFanOut), m_columns.fields()));
    }
}

void Writer::addRoot(std::size_t track, RecordKind kind, const EncodedNode& node)
{
    const NodeRef written = node.directory.reference(m_size);
    append(makeRecord(kind, makeNodePayload(node.directory, node.blocks)));
    std::vector<NodeRef>& roots = m_index.machines[track].roots;
    std::vector<WaitingNode>& waiting = m_tracks[track]->waiting;
    const auto adopted = std::ssize(node.directory.children);
    roots.erase(roots.end() - adopted, roots.end());
    waiting.erase(waiting.end() - adopted, waiting.end());
    roots.push_back(written);
    waiting.emplace_back(written, node);
}

void Writer::sealBegunBefore(Clock::time_point moment)
{
    for (std::size_t track = 0; track < m_tracks.size(); ++track) {
        const Track& state = *m_tracks[track];
        const auto isOld = [moment](const auto& held) { return held.second.since < moment; };
        while (state.inChunk.since < moment || std::ranges::any_of(state.held, isOld)) {
            if (state.held.empty())
                seal(track);
            else
                takeHeld(track);
        }
    }
}

void Writer::finish()
{
    sealBegunBefore(Clock::time_point::max());
    for (const auto& track : m_tracks)
        append(track->spares.dueAtEnd());
    append(encodeEnding(m_index, m_size));
    m_sink->close();
    m_index.finished = true;
}

Index Writer::snapshot()
{
    std::vector<std::pair<std::size_t, NodeRef>> unwritten;
    for (std::size_t track = 0; track < m_tracks.size(); ++track) {
        const Track& state = *m_tracks[track];
        if (state.chunk.rows() == 0 && state.held.empty())
            continue;
        OpenChunk open = state.chunk;
        const auto finishChunk = [&] {
            const EncodedNode chunk = open.encode(m_columns.fields());
            NodeRef& root = unwritten.emplace_back(track, chunk.directory.reference(0)).second;
            root.unwritten = std::make_shared<const Bytes>(makeNodePayload(chunk.directory, chunk.blocks));
            m_index.learnFrom(chunk.directory);
        };
        Tick last = state.lastTick;
        std::size_t bytes = state.inChunk.footprint;
        for (const auto& [frame, load] : state.held) {
            bytes += load.footprint;
            if (open.rows() == chunkRows || bytes > limits::decodedBytes) {
                finishChunk();
                bytes = load.footprint;
            }
            const bool afterGap = m_index.machines[track].hasGap({std::exchange(last, frame.tick) + 1, frame.tick});
            open.add(frame, m_columns.of(frame), afterGap, m_columns.fields());
        }
        finishChunk();
    }
    Index index = m_index;
    for (auto& [track, root] : unwritten)
        index.machines[track].roots.push_back(std::move(root));
    return index;
}

} // namespace walkerscope
