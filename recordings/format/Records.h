#pragma once

// The outermost layer of a .wrec: a preamble, then checksummed records that can be found again after damage.

#include "recordings/format/Checksum.h"
#include "recordings/store/Files.h"

namespace walkerscope {

inline constexpr std::uint32_t recordingFormatVersion = 2;
inline constexpr ByteView recordingMagic{"\x89WREC\r\n\x1A", 8};
inline constexpr std::size_t preambleSize = 12;
inline constexpr std::size_t recordHeadSize = 20;

namespace limits {
inline constexpr std::size_t recordBytes = std::size_t{256} << 20;
inline constexpr std::size_t layers = 256; ///< Of debug shapes, that get a switch. Any further ones are always shown.
inline constexpr std::size_t machines = 256;
} // namespace limits

enum class RecordKind : std::uint8_t { Header = 1, Chunk, Summary, Gap, EarlierEvents, Index, End };

struct Record {
    RecordKind kind;
    std::uint64_t offset;
    Bytes payload;

    std::uint64_t end() const { return offset + recordHeadSize + payload.size(); }
};

Bytes makePreamble();
/// Throws Error saying what the file is, if it is not a recording that this build reads.
void checkPreamble(const Storage& storage, const std::string& name);

Bytes makeRecord(RecordKind kind, ByteView payload);
/// None unless a whole, intact record starts there.
std::optional<Record> readRecord(const Storage& storage, std::uint64_t offset);

/// Steps through the intact records, over any damage between them.
class RecordScanner {
public:
    RecordScanner(const Storage& storage, std::uint64_t offset);

    /// None at the end.
    std::optional<Record> next();

private:
    const Storage& m_storage;
    std::uint64_t m_offset;
    std::uint64_t m_patience; ///< Bytes that may yet be read in vain, which keeps the time in step with the size.
};

Bytes compress(ByteView bytes);
/// Throws Damaged, also for a size over the message limit.
Bytes decompress(ByteView bytes);
/// Of several compressed parts that follow each other. Throws Damaged.
ByteView firstCompressed(ByteView bytes);

} // namespace walkerscope
