#pragma once

// The baseline: each frame as its Cap'n Proto message, one after another, in zstd-1 chunks of 64 ticks.
// It is given every ease: its index stays in memory, it reuses its buffers, and it has no checksums or summaries.

#include "protocol/schema/CapnpOnClang.h"
#include "protocol/schema/frame.capnp.h"
#include "recordings/store/Files.h"

#include <capnp/serialize.h>
#include <zstd.h>

#include <utility>

namespace walkerscope::bench {

class RowFile {
public:
    explicit RowFile(const Path& path) : m_sink(createFile(path)), m_storage(openFile(path)) {}

    /// Ticks come one by one, from 0.
    void add(std::span<const Frame> frames)
    {
        for (const Frame& frame : frames) {
            m_open.rows.push_back({frame.tick, frame.role, m_plain.size()});
            m_plain += encodeFrames({&frame, 1});
            m_open.rows.back().end = m_plain.size();
        }
        if (frames.front().tick % chunkTicks == chunkTicks - 1)
            seal();
    }

    void seal()
    {
        m_packed.resize(std::max(m_packed.size(), ZSTD_compressBound(m_plain.size())));
        m_open.size =
            ZSTD_compressCCtx(m_compressor.get(), m_packed.data(), m_packed.size(), m_plain.data(), m_plain.size(), 1);
        m_sink->append({m_packed.data(), m_open.size});
        m_chunks.push_back(std::exchange(m_open, {m_open.offset + m_open.size}));
        m_plain.clear();
    }

    std::uint64_t size() const { return m_storage->size(); }

    std::vector<Frame> framesAt(Tick tick)
    {
        const Chunk& chunk = m_chunks[tick / chunkTicks];
        const ByteView plain = unpack(chunk);
        std::vector<Frame> frames;
        for (const Row& row : chunk.rows) {
            if (row.tick == tick)
                frames.push_back(std::move(decodeFrames(plain.substr(row.start, row.end - row.start)).front()));
        }
        return frames;
    }

    /// Read in place, without decoding the rest of a frame.
    std::vector<float> serverPositionsX(EntityId walker)
    {
        std::vector<float> values;
        for (const Chunk& chunk : m_chunks) {
            const auto* words = reinterpret_cast<const capnp::word*>(unpack(chunk).data());
            for (const Row& row : chunk.rows) {
                if (row.role != Role::Server)
                    continue;
                capnp::FlatArrayMessageReader message({words + row.start / 8, words + row.end / 8});
                const auto walkers = message.getRoot<schema::FrameList>().getFrames()[0].getWalkers();
                values.push_back(walkers[walker - 1].getState().getBody().getPosition().getX());
            }
        }
        return values;
    }

private:
    static constexpr Tick chunkTicks = 64;

    struct Row {
        Tick tick;
        Role role;
        std::size_t start;
        std::size_t end = 0;
    };
    struct Chunk {
        std::uint64_t offset = 0;
        std::size_t size = 0;
        std::vector<Row> rows;
    };

    ByteView unpack(const Chunk& chunk)
    {
        const Bytes packed = m_storage->read(chunk.offset, chunk.size);
        m_plain.resize(std::max(m_plain.size(), chunk.rows.empty() ? 0 : chunk.rows.back().end));
        ZSTD_decompressDCtx(m_decompressor.get(), m_plain.data(), m_plain.size(), packed.data(), packed.size());
        return m_plain;
    }

    std::unique_ptr<Sink> m_sink;
    std::shared_ptr<const Storage> m_storage;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> m_compressor{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_decompressor{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::vector<Chunk> m_chunks;
    Chunk m_open;
    Bytes m_plain;
    Bytes m_packed;
};

} // namespace walkerscope::bench
